//===- FastISelTags.cpp - Tags in FastISel --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// FastISel goes up a block, and selects an instruction only if a user has
/// asked for its register. A user that did not ask has folded it.
///
//===----------------------------------------------------------------------===//

#include "MachineTagTracker.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Throughline/Core/ISelTagHooks.h"

using namespace llvm;
using namespace llvm::carry;

static constexpr unsigned MostFoldedOperands = 64;

void FastISelTagScope::begin(const MachineInstr *User) {
  MachineTagTracker &Own = *FuncInfo.MF->getTagTracker();
  TagSet Tags = User ? User->getTags() : TagSet();
  // No tag can be involved then: FastISel folds only within a block.
  if (!Tags.getStorage() && !Own.needsEmptyScope() &&
      !Own.Selecting->TaggedBlocks.contains(I.getParent()))
    return;
  Tracker = &Own;
  Own.beginStampScope(Tags.fusedWith(tagsOf(Own.MF, I)));
}

void FastISelTagScope::end() {
  addFoldedOperands();
  Tracker->endScope();
}

static bool isFoldable(const Instruction &I) {
  return isa<GetElementPtrInst, CastInst, CmpInst, BinaryOperator,
             UnaryOperator, ExtractValueInst, InsertElementInst>(I);
}

static bool reads(ArrayRef<MachineInstr *> Code, Register Reg) {
  for (const MachineInstr *MI : Code)
    for (const MachineOperand &MO : MI->operands())
      if (MO.isReg() && MO.getReg() == Reg && MO.isUse())
        return true;
  return false;
}

void FastISelTagScope::addFoldedOperands() {
  ArrayRef<MachineInstr *> Code = Tracker->createdInScope();
  if (Code.empty() ||
      (isa<IntrinsicInst>(I) && cast<IntrinsicInst>(I).isAssumeLikeIntrinsic()))
    return;
  SmallVector<const Instruction *, 8> Folded = {&I};
  TagSet Tags;
  for (size_t Next = 0; Next != Folded.size() && Next != MostFoldedOperands;
       ++Next)
    for (const Value *Operand : Folded[Next]->operand_values()) {
      auto *Part = dyn_cast<Instruction>(Operand);
      if (!Part || Part->getParent() != I.getParent() || !isFoldable(*Part))
        continue;
      Register Reg = FuncInfo.ValueMap.lookup(Part);
      if ((Reg && reads(Code, Reg)) || is_contained(Folded, Part))
        continue;
      Folded.push_back(Part);
      Tags = Tags.fusedWith(tagsOf(*FuncInfo.MF, *Part));
    }
  if (Tags.getStorage())
    for (MachineInstr *MI : Code)
      MI->addTags(Tags);
}

void carry::skipped(const MachineFunction &MF, const Instruction &I) {
  MachineTagTracker *Tracker = MF.getTagTracker();
  if (!Tracker || !Tracker->Auditor)
    return;
  SmallPtrSetImpl<const Instruction *> &Dead = Tracker->Selecting->Dead;
  auto NeedsNoCode = [&](const User *U) {
    auto *Intrinsic = dyn_cast<IntrinsicInst>(U);
    return Dead.contains(cast<Instruction>(U)) ||
           (Intrinsic && Intrinsic->isAssumeLikeIntrinsic());
  };
  if (isa<AllocaInst>(I) || I.mayWriteToMemory()) {
    elided(MF, I);
  } else if (all_of(I.users(), NeedsNoCode)) {
    Dead.insert(&I);
    note(tagsOf(MF, I), Fate::Dead);
  }
}
