//===- ReviewedPasses.h - The passes that claims may cross ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// To review a pass, look for where it moves, clones or changes an access, and
/// where it erases one whose work another takes over.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_REVIEWEDPASSES_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_REVIEWEDPASSES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {

class Pass;

namespace carry {

enum class Review {
  /// Its code is compared before and after, and a claim is dropped in doubt.
  None,
  /// It keeps the address and the value of each access, and runs none where it
  /// did not run. Where it does otherwise, it has a hook.
  KeepsClaims,
  /// It is treated as one with no review. The accesses and calls that it adds,
  /// such as counters and checks, stand for no instruction.
  AddsCode,
};

/// For the optimizer, by the name of the pass's class.
Review reviewOf(StringRef ClassName);

/// For code generation. A reviewed machine pass may rewrite the operands of an
/// access, or replace it. Where it puts one is checked all the same.
Review reviewOf(const Pass &P);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_REVIEWEDPASSES_H
