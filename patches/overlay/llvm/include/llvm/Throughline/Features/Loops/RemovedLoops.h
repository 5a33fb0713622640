//===- RemovedLoops.h - Tagged loops that are gone --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_LOOPS_REMOVEDLOOPS_H
#define LLVM_THROUGHLINE_FEATURES_LOOPS_REMOVEDLOOPS_H

#include "llvm/IR/TagSet.h"

namespace llvm {

/// A tagged loop that no longer loops: unrolled in full, turned into a call,
/// merged with the loop around it, or dead.
struct RemovedLoop {
  CarriedTag Tag;
  /// The names of the function as it was then, and of the pass.
  StringRef Function;
  StringRef Pass;
};

/// What passes have removed from \p M so far, in this tool or an earlier one.
SmallVector<RemovedLoop, 0> getRemovedLoops(const Module &M);

} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_LOOPS_REMOVEDLOOPS_H
