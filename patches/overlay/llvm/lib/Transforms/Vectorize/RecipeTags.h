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

  static const VPValue *resultOf(VPRecipeBase &R) {
    if (is(R, VPInstruction::ComputeReductionResult))
      return R.getOperand(1);
    return R.getNumDefinedValues() == 1 ? R.getVPSingleValue() : nullptr;
  }

public:
  RecipeTagScope(LLVMContext &Ctx, VPRecipeBase &R) {
    // These belong to the scope of the loop's own exit test.
    if (is(R, VPInstruction::BranchOnCount) ||
        is(R, VPInstruction::BranchOnCond))
      return;
    Scope.emplace(Ctx);
    if (auto *Access = dyn_cast<VPWidenMemoryRecipe>(&R)) {
      Scope->addSource(Access->getIngredient());
    } else if (auto *Interleave = dyn_cast<VPInterleaveRecipe>(&R)) {
      const auto *Group = Interleave->getInterleaveGroup();
      for (unsigned Index = 0; Index != Group->getFactor(); ++Index)
        Scope->addSource(Group->getMember(Index));
    } else if (const VPValue *Result = resultOf(R)) {
      Scope->addSource(Result->getUnderlyingValue());
    }
  }
};

} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_RECIPETAGS_H
