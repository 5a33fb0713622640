//===- ForkVersion.h - The fork in --version --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_TAGS_FORKVERSION_H
#define LLVM_LIB_CODEGEN_TAGS_FORKVERSION_H

namespace llvm {

/// Makes `--version` name the fork and its patch hash. Later calls do nothing.
void addForkVersionPrinter();

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_TAGS_FORKVERSION_H
