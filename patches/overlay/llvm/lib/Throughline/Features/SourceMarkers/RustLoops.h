//===- RustLoops.h - The IR of a loop of Rust source ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTLOOPS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTLOOPS_H

#include "RustSites.h"

namespace llvm {

class Loop;
class LoopInfo;

namespace carry {

struct FoundLoops {
  /// Several if rustc inlined the function.
  SmallVector<Loop *, 1> Loops;
  /// Whether some copy of its code is no loop of its own.
  bool LacksOne = false;
};

/// \p Code is each instruction with a location, inlined or not, in \p Site.
FoundLoops findRustLoops(const RustSite &Site, ArrayRef<Instruction *> Code,
                         const LoopInfo &Loops);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTLOOPS_H
