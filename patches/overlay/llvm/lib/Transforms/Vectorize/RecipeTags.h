//===- RecipeTags.h - What a VPlan recipe stands for ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_RECIPETAGS_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_RECIPETAGS_H

#include "VPlan.h"
#include "VPlanHelpers.h"
#include "VPlanUtils.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRTagHooks.h"

namespace llvm {

/// Gives what a recipe emits the tags of the scalar code that it stands for.
class RecipeTagScope {
  std::optional<IRTagScope> Scope;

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
    if (is(R, VPInstruction::BranchOnCount) ||
        is(R, VPInstruction::BranchOnCond))
      return true;
    if (!MostSteps || !isa<VPInstruction>(R) || R.isPhi() || originOf(R))
      return false;
    return any_of(R.getVPSingleValue()->users(), [&](VPUser *User) {
      return countsIterations(*cast<VPRecipeBase>(User), MostSteps - 1);
    });
  }

public:
  RecipeTagScope(LLVMContext &Ctx, VPRecipeBase &R) {
    // That belongs to the scope of the scalar loop's exit test.
    if (countsIterations(R))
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
};

/// Before the plan deletes a scalar loop that has no iterations left.
inline void copyLoopTags(VPTransformState &State) {
  VPlan &Plan = *State.Plan;
  if (VPBasicBlock *Header = vputils::getFirstLoopHeader(Plan, State.VPDT))
    carry::copyLoopTags(*State.CFG.VPBB2IRBB[Header],
                        *Plan.getScalarHeader()->getIRBasicBlock());
}

} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_RECIPETAGS_H
