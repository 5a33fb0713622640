//===- MachineLoopTags.cpp - The tags of a machine loop -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/MachineLoopTags.h"
#include "MachineLoopStamp.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::carry;

static LoopStamp stampOf(const MachineBasicBlock *MBB) {
  const BasicBlock *BB = MBB->getBasicBlock();
  return BB ? LoopStamp::of(*BB) : LoopStamp();
}

/// Such as the loop that a stack probe becomes. The rest of the instruction's
/// IR block is before or after it.
static bool expandsOneInstruction(const MachineLoop &L) {
  const MachineBasicBlock *Header = L.getHeader();
  auto IsOfSameBlock = [&](const MachineBasicBlock *MBB) {
    return MBB->getBasicBlock() == Header->getBasicBlock();
  };
  SmallVector<MachineBasicBlock *, 4> Around;
  L.getExitBlocks(Around);
  copy_if(Header->predecessors(), std::back_inserter(Around),
          [&](MachineBasicBlock *From) { return !L.contains(From); });
  return all_of(L.blocks(), IsOfSameBlock) && any_of(Around, IsOfSameBlock);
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
  // Tail merging can make a nest of one loop, around blocks from outside it.
  if (Own.empty())
    for (const MachineLoop *Inner : L)
      if (LoopStamp Stamp = stampOf(Inner->getHeader());
          Stamp && Stamp.depth() <= L.getLoopDepth())
        Own.push_back(Stamp);
  return Around.emplace_back(chooseStamp(Own, Around));
}

LoopStamp carry::stampOfLoop(const MachineLoop &L) {
  SmallVector<LoopStamp, 4> Around;
  return identify(L, Around);
}

TagSet llvm::getLoopTags(const MachineLoop &L) {
  const Module &M = *L.getHeader()->getParent()->getFunction().getParent();
  return tagsOfLoopProperties(M, stampOfLoop(L).record());
}
