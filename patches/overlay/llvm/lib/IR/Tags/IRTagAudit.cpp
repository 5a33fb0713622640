//===- IRTagAudit.cpp - The audit of IR passes ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IRTagTracker.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/TagAudit.h"
#include "llvm/IR/TagMetadata.h"

using namespace llvm;
using namespace llvm::carry;

IRTagAudit::IRTagAudit(Audit &TheAudit, Module &M, const CarriedKinds &Kinds)
    : TheAudit(TheAudit), M(M), Kinds(Kinds) {
  ModuleSlotTracker MST(&M);
  for (Function *F : functionsInIR(nullptr)) {
    TheAudit.enroll(*F, Kinds, MST, /*Wrap=*/true);
    TheAudit.checkpoint(*F, TheAudit.censusOfIR(*F, Kinds), "");
  }
}

SmallVector<Function *, 1> IRTagAudit::functionsInIR(Function *Only) const {
  SmallVector<Function *, 1> Functions;
  auto Add = [&](Function &F) {
    if (!F.isDeclarationForLinker() && !TheAudit.isMachineCode(F))
      Functions.push_back(&F);
  };
  if (Only)
    Add(*Only);
  else
    for_each(M, Add);
  return Functions;
}

void IRTagAudit::recordDataFlow() {
  Proof = {};
  Reachable.clear();
  if (Passes.empty())
    return;
  for (Function *F : functionsInIR(Passes.back().F)) {
    for (const BasicBlock *BB : depth_first(F))
      Reachable.insert(BB);
    for (const Instruction &I : instructions(F))
      Proof.addInstruction(&I, I.mayHaveSideEffects() || I.isTerminator());
    for (const Instruction &I : instructions(F))
      for (const Value *Operand : I.operand_values())
        Proof.addUse(&I, Operand);
  }
}

void IRTagAudit::checkpoint() {
  if (Passes.empty())
    return;
  Proof.conclude();
  for (Function *F : functionsInIR(Passes.back().F))
    TheAudit.checkpoint(*F, TheAudit.censusOfIR(*F, Kinds), Passes.back().Name);
}

void IRTagAudit::beginPass(StringRef Name, Function *F) {
  Passes.push_back({Name, F});
  recordDataFlow();
}

void IRTagAudit::endPass() {
  checkpoint();
  Passes.pop_back();
  Proof = {};
}

static bool storesNoLane(const IntrinsicInst &I) {
  if (!is_contained({Intrinsic::masked_store, Intrinsic::masked_scatter,
                     Intrinsic::masked_compressstore},
                    I.getIntrinsicID()))
    return false;
  auto *Mask = dyn_cast_or_null<Constant>(I.getArgOperand(I.arg_size() - 1));
  return Mask && Mask->isNullValue();
}

/// Such an instruction asks for no machine code of its own.
static bool isBookkeeping(const Instruction &I) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic->isAssumeLikeIntrinsic() || storesNoLane(*Intrinsic);
  auto *Branch = dyn_cast<BranchInst>(&I);
  return Branch ? Branch->isUnconditional() ||
                      isa_and_nonnull<Constant>(Branch->getOperand(0))
                : isa<PHINode, AllocaInst, UnreachableInst>(I);
}

void IRTagAudit::erasing(const Instruction &I, bool IsExplained) {
  const BasicBlock *BB = I.getParent();
  TagSet Tags = readTags(I, Kinds);
  if (!BB->getParent() || (pred_empty(BB) && !BB->isEntryBlock()) ||
      !Reachable.contains(BB) ||
      isa_and_nonnull<UnreachableInst>(I.getPrevNode()))
    note(Tags, Fate::Unreachable);
  else if (!IsExplained && isStrippedCall(I))
    note(Tags, Fate::Dead);
  else if (!IsExplained && isBookkeeping(I))
    note(Tags, Fate::FoldedAway);
  else if (!IsExplained)
    return Proof.unexplained(&I, Tags);
  Proof.explained(&I);
}

void IRTagAudit::erasingBlock(const BasicBlock &BB) {
  for (const Instruction &I : BB)
    note(readTags(I, Kinds),
         isBookkeeping(I) ? Fate::FoldedAway : Fate::Unreachable);
}
