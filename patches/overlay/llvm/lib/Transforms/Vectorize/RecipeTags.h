//===- RecipeTags.h - What a VPlan recipe stands for ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_RECIPETAGS_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_RECIPETAGS_H

#include "VPlan.h"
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
    if (auto *Induction = dyn_cast<VPWidenIntOrFpInductionRecipe>(&R))
      return Induction->getPHINode();
    if (is(R, VPInstruction::ComputeReductionResult))
      return R.getOperand(1)->getUnderlyingValue();
    return R.getNumDefinedValues() == 1
               ? R.getVPSingleValue()->getUnderlyingValue()
               : nullptr;
  }

  static bool countsIterations(VPRecipeBase &R) {
    return is(R, VPInstruction::BranchOnCount) ||
           is(R, VPInstruction::BranchOnCond) ||
           ((is(R, Instruction::Add) || is(R, Instruction::ICmp)) &&
            !originOf(R));
  }

public:
  RecipeTagScope(LLVMContext &Ctx, VPRecipeBase &R) {
    // That belongs to the scope of the scalar loop's exit test.
    if (countsIterations(R))
      return;
    Scope.emplace(Ctx);
    if (auto *Access = dyn_cast<VPWidenMemoryRecipe>(&R)) {
      Scope->addSource(Access->getIngredient());
    } else if (auto *Interleave = dyn_cast<VPInterleaveRecipe>(&R)) {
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

} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_RECIPETAGS_H
