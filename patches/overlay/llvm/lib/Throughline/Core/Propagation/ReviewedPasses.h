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

struct Review {
  /// It keeps the address and the value of each access, and runs none where it
  /// did not run. Where it does otherwise, it has a hook. The code of any other
  /// pass is compared before and after, and a claim is dropped in doubt.
  bool KeepsClaims = false;
  /// It adds accesses and calls that stand for no instruction: counters,
  /// checks, thunks, or the calls of outlined code.
  bool AddsCode = false;
};

/// For the optimizer, by the name of the pass's class.
Review reviewOf(StringRef ClassName);

/// For code generation. A reviewed machine pass may rewrite the operands of an
/// access, or replace it. Where it puts one is checked all the same.
Review reviewOf(const Pass &P);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_REVIEWEDPASSES_H
