//===- ThroughlineNames.h - throughline-cc and throughline-c++ --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_TOOLS_DRIVER_THROUGHLINENAMES_H
#define LLVM_CLANG_TOOLS_DRIVER_THROUGHLINENAMES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Throughline/Core/Hook.h"

namespace clang::throughline {

/// If \p Name is one of ours, adds what makes \p Args link with this
/// install's `ld.lld`, and with their plugins and `-mllvm` options. Returns
/// false after an error.
bool adjustArguments(llvm::StringRef Name, llvm::StringRef Executable,
                     llvm::SmallVectorImpl<const char *> &Args,
                     llvm::StringSaver &Saver);

} // namespace clang::throughline

#endif // LLVM_CLANG_TOOLS_DRIVER_THROUGHLINENAMES_H
