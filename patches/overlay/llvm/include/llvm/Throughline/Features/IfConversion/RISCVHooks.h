//===- RISCVHooks.h - Forced if-conversion on RISC-V ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_IFCONVERSION_RISCVHOOKS_H
#define LLVM_THROUGHLINE_FEATURES_IFCONVERSION_RISCVHOOKS_H

#include "llvm/Throughline/Features/IfConversion/Hooks.h"

namespace llvm {

class MachineInstr;

/// Replaces a select pseudo, which would become a branch. False if it cannot.
bool expandRISCVSelectWithoutBranch(MachineInstr &Select);

} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_IFCONVERSION_RISCVHOOKS_H
