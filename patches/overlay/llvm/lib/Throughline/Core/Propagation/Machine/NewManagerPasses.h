//===- NewManagerPasses.h - Machine passes in the new manager ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_NEWMANAGERPASSES_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_NEWMANAGERPASSES_H

#include "llvm/Throughline/Core/MachineTagHooks.h"

namespace llvm::carry {

/// None of them has a review.
void endPass(MachineTagTracker &Tracker, StringRef Name);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_NEWMANAGERPASSES_H
