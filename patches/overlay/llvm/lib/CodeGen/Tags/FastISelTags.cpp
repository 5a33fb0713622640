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
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelTagHooks.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::carry;

static constexpr unsigned MostFoldedOperands = 64;

static TagSet initialTags(const MachineFunction &MF, const Instruction &I,
                          const MachineInstr *User) {
  if (!MF.getTagTracker())
    return {};
  return User ? User->getTags().fusedWith(tagsOf(MF, I)) : tagsOf(MF, I);
}

FastISelTagScope::FastISelTagScope(const FunctionLoweringInfo &FuncInfo,
                                   const Instruction &I,
                                   const MachineInstr *User)
    : MachineTagScope(*FuncInfo.MF, initialTags(*FuncInfo.MF, I, User)),
      FuncInfo(FuncInfo), I(I) {}

static bool isFoldable(const Instruction &I) {
  return isa<GetElementPtrInst, CastInst, CmpInst, BinaryOperator,
             UnaryOperator, ExtractValueInst, InsertElementInst>(I);
}

FastISelTagScope::~FastISelTagScope() {
  if (!Tracker || Tracker->createdInScope().empty() ||
      (isa<IntrinsicInst>(I) && cast<IntrinsicInst>(I).isAssumeLikeIntrinsic()))
    return;
  ArrayRef<MachineInstr *> Code = Tracker->createdInScope();
  SmallDenseSet<Register, 8> Read;
  for (const MachineInstr *MI : Code)
    for (const MachineOperand &MO : MI->all_uses())
      Read.insert(MO.getReg());

  SmallSetVector<const Instruction *, 8> Folded;
  Folded.insert(&I);
  TagSet Tags;
  for (size_t Next = 0; Next != Folded.size() && Next != MostFoldedOperands;
       ++Next)
    for (const Value *Operand : Folded[Next]->operand_values()) {
      auto *Part = dyn_cast<Instruction>(Operand);
      if (!Part || Part->getParent() != I.getParent() || !isFoldable(*Part))
        continue;
      Register Reg = FuncInfo.ValueMap.lookup(Part);
      if (!(Reg && Read.contains(Reg)) && Folded.insert(Part))
        Tags = Tags.fusedWith(tagsOf(*FuncInfo.MF, *Part));
    }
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
