//===- MissingTarget.h - A target that was not built ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_MISSINGTARGET_H
#define LLVM_THROUGHLINE_CORE_MISSINGTARGET_H

#include "llvm/TargetParser/Triple.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm::carry {

/// A line to end an error with, which has the command that builds the target.
/// Empty if no command would help.
std::string adviceOnMissingTarget(Triple::ArchType Arch);

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_CORE_MISSINGTARGET_H
