//===- MachineLoopTags.cpp - The tags of a machine loop -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/MachineLoopTags.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::carry;

static LoopStamp stampOf(const MachineBasicBlock *MBB) {
  const BasicBlock *BB = MBB->getBasicBlock();
  return BB ? LoopStamp::of(*BB) : LoopStamp();
}

/// Such as the loop that an atomic operation or a stack probe becomes.
static bool expandsOneInstruction(const MachineLoop &L) {
  const BasicBlock *BB = L.getHeader()->getBasicBlock();
  return BB && !is_contained(successors(BB), BB) &&
         all_of(L.blocks(), [&](const MachineBasicBlock *MBB) {
           return MBB->getBasicBlock() == BB;
         });
}

static bool isInInnerLoop(const MachineLoop &L, LoopStamp Stamp) {
  return any_of(L, [&](const MachineLoop *Inner) {
    return stampOf(Inner->getHeader()) == Stamp;
  });
}

/// Leaves in \p Around the stamps of \p L and of the loops around it.
static LoopStamp identify(const MachineLoop &L,
                          SmallVectorImpl<LoopStamp> &Around) {
  if (L.getParentLoop())
    identify(*L.getParentLoop(), Around);
  SmallVector<LoopStamp, 8> Own;
  if (!expandsOneInstruction(L))
    for (const MachineBasicBlock *MBB : ownBlocksOf(L))
      if (LoopStamp Stamp = stampOf(MBB))
        if (Stamp.depth() <= L.getLoopDepth() || !isInInnerLoop(L, Stamp))
          Own.push_back(Stamp);
  return Around.emplace_back(chooseStamp(Own, Around));
}

TagSet llvm::getLoopTags(const MachineLoop &L) {
  SmallVector<LoopStamp, 4> Around;
  const Module &M = *L.getHeader()->getParent()->getFunction().getParent();
  return tagsOfLoopProperties(M, identify(L, Around).record());
}
