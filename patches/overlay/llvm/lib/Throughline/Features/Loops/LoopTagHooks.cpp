//===- LoopTagHooks.cpp - Loop tags in IR that is written out -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopTagTracker.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Features/Loops/Hooks.h"

using namespace llvm;
using namespace llvm::carry;

/// In the optimizer, a pass that writes IR is known as such before it begins.
static LoopTagTracker *trackerOfCodeGen(LLVMContext &Ctx) {
  LoopTagTracker *Tracker = LoopTagTracker::get(Ctx);
  return Tracker && Tracker->Purpose == Pipeline::CodeGen ? Tracker : nullptr;
}

ShownLoopTags::ShownLoopTags(Module &M, Hook H)
    : Tracker(H.gate(trackerOfCodeGen(M.getContext()))), M(M) {
  if (Tracker)
    Tracker->showInPass(PassExtent(M));
}

ShownLoopTags::~ShownLoopTags() {
  if (Tracker)
    Tracker->hide(PassExtent(M));
}

void carry::showLoopTags(Function &F) {
  if (LoopTagTracker *Tracker = trackerOfCodeGen(F.getContext()))
    Tracker->showInPass(PassExtent(F));
}
