//===- TagPasses.h - The fork's part of a PassBuilder -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_PASSES_TAGPASSES_H
#define LLVM_PASSES_TAGPASSES_H

namespace llvm {

class PassBuilder;

namespace carry {

/// Gives \p PB the fork's passes, and makes tags follow what its passes do.
void registerTagPasses(PassBuilder &PB);

} // namespace carry
} // namespace llvm

#endif // LLVM_PASSES_TAGPASSES_H
