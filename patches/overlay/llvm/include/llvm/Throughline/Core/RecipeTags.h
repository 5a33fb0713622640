//===- RecipeTags.h - What a VPlan recipe stands for ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_RECIPETAGS_H
#define LLVM_THROUGHLINE_CORE_RECIPETAGS_H

#include "llvm/IR/IRTagHooks.h"
#include <optional>

namespace llvm {

class LoopInfo;
class VPInterleaveRecipe;
class VPRecipeBase;

namespace carry {

/// Gives what a recipe emits the tags of the scalar code that it stands for.
class RecipeTagScope {
  std::optional<IRTagScope> Scope;

public:
  RecipeTagScope(LLVMContext &Ctx, VPRecipeBase &R, const LoopInfo &Loops,
                 Hook H);
};

/// \p Wide names one member of \p Group, and stands for them all.
void narrowed(const VPRecipeBase &Wide, const VPInterleaveRecipe &Group);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_RECIPETAGS_H
