//===- RecipeTags.cpp - What a VPlan recipe stands for --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/RecipeTags.h"
#include "VPlan.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace llvm::carry;

static bool is(VPRecipeBase &R, unsigned Opcode) {
  auto *Step = dyn_cast<VPInstruction>(&R);
  return Step && Step->getOpcode() == Opcode;
}

static const Value *originOf(VPRecipeBase &R) {
  if (is(R, VPInstruction::ComputeReductionResult))
    return R.getOperand(1)->getUnderlyingValue();
  if (R.getNumDefinedValues() != 1)
    return nullptr;
  VPValue *Result = R.getVPSingleValue();
  // The step of a widened induction has no scalar of its own.
  if (!Result->getUnderlyingValue() && isa<VPInstruction>(R))
    for (VPUser *User : Result->users())
      if (auto *Phi = dyn_cast<VPWidenPHIRecipe>(User);
          Phi && is_contained(R.operands(), Phi))
        return Phi->getUnderlyingValue();
  return Result->getUnderlyingValue();
}

/// The plan's own branches, and the arithmetic that it made for them.
static bool countsIterations(VPRecipeBase &R, unsigned MostSteps = 4) {
  if (is(R, VPInstruction::BranchOnCount) || is(R, VPInstruction::BranchOnCond))
    return true;
  if (!MostSteps || !isa<VPInstruction>(R) || R.isPhi() || originOf(R))
    return false;
  return any_of(R.getVPSingleValue()->users(), [&](VPUser *User) {
    return countsIterations(*cast<VPRecipeBase>(User), MostSteps - 1);
  });
}

RecipeTagScope::RecipeTagScope(LLVMContext &Ctx, VPRecipeBase &R, Hook H) {
  // That belongs to the scope of the scalar loop's exit test.
  if (!H || countsIterations(R))
    return;
  Scope.emplace(Ctx);
  if (auto *Access = dyn_cast<VPWidenMemoryRecipe>(&R)) {
    Scope->addSource(Access->getIngredient());
  } else if (auto *Interleave = dyn_cast<VPInterleaveBase>(&R)) {
    const auto *Group = Interleave->getInterleaveGroup();
    for (unsigned Index = 0; Index != Group->getFactor(); ++Index)
      Scope->addSource(Group->getMember(Index));
  } else if (isa<VPBranchOnMaskRecipe>(R)) {
    VPBlockBase *Guarded = R.getParent()->getSuccessors().front();
    for (VPRecipeBase &Lane : *Guarded->getEntryBasicBlock())
      Scope->addSource(originOf(Lane));
  } else {
    Scope->addSource(originOf(R));
  }
}
