//===- LoopTags.cpp - The tags of an IR loop ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/LoopTags.h"
#include "LoopTagTracker.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Throughline/Features/Loops/Hooks.h"

using namespace llvm;
using namespace llvm::carry;

TagSet llvm::getLoopTags(const Loop &L) {
  SmallVector<const MDNode *, 4> Lists = {
      LoopStamp::of(*L.getHeader()).record()};
  for (const Instruction *Holder : tagHoldersOf(L))
    Lists.push_back(Holder->getMetadata(LLVMContext::MD_loop));
  return tagsOfLoopProperties(*L.getHeader()->getModule(), Lists);
}

void llvm::addLoopTag(Loop &L, StringRef Kind, MDNode *Node) {
  LLVMContext &Ctx = Node->getContext();
  MDNode *Property = MDNode::get(Ctx, {MDString::get(Ctx, LoopTagProperty),
                                       MDString::get(Ctx, Kind), Node});
  SmallDenseMap<MDNode *, MDNode *, 2> NewIDs;
  for (Instruction *Holder : tagHoldersOf(L)) {
    MDNode *Old = Holder->getMetadata(LLVMContext::MD_loop);
    MDNode *&New = NewIDs[Old];
    if (!New)
      New = makePostTransformationMetadata(Ctx, Old, {}, Property);
    Holder->setMetadata(LLVMContext::MD_loop, New);
  }
}

void carry::transformed(const Loop &L, StringRef Step, unsigned By) {
  LoopTagTracker *Tracker = LoopTagTracker::get(L.getHeader()->getContext());
  if (!Tracker)
    return;
  Tracker->stampNewTerminators();
  auto Blocks = ownBlocksOf(L);
  // A block that has joined it since the loops were found may be of the outer.
  if (const Loop *Parent = L.getParentLoop()) {
    auto IsOuter = [Outer = LoopStamp::of(*Parent->getHeader())](auto *BB) {
      return !LoopStamp::of(*BB) || LoopStamp::of(*BB) == Outer;
    };
    if (!all_of(Blocks, IsOuter))
      erase_if(Blocks, IsOuter);
  }
  for (BasicBlock *BB : Blocks)
    LoopStamp::of(*BB).after(Step, By).putOn(*BB);
  for (const Loop *Inner : L)
    for (BasicBlock *BB : Inner->blocks())
      LoopStamp::of(*BB).after("copied").putOn(*BB);
}
