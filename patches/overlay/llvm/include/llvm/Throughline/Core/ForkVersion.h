//===- ForkVersion.h - The fork in --version --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_FORKVERSION_H
#define LLVM_THROUGHLINE_CORE_FORKVERSION_H

#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

/// Makes `--version` name the fork and its patch hash. Later calls do nothing.
void addForkVersionPrinter();

} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_FORKVERSION_H
