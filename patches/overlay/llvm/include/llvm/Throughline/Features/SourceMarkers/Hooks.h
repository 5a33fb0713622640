//===- Hooks.h - What upstream calls for markers ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_HOOKS_H
#define LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_HOOKS_H

#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class PassBuilder;

namespace carry {

/// Adds `lower-source-tags`, and the passes of `cargo throughline`.
void registerSourceTags(PassBuilder &PB);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_HOOKS_H
