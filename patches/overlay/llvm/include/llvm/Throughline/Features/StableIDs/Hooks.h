//===- Hooks.h - What upstream calls for stable IDs -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_STABLEIDS_HOOKS_H
#define LLVM_THROUGHLINE_FEATURES_STABLEIDS_HOOKS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class PassBuilder;

namespace carry {

/// The list of the IDs that were given out.
inline constexpr StringLiteral IDRangesName = "llvm.ids";

/// Adds `assign-ids` and `number-copies`.
void registerStableIDs(PassBuilder &PB);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_STABLEIDS_HOOKS_H
