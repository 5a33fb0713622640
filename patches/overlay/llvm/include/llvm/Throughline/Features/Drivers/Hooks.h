//===- Hooks.h - What the compilers ask of LLVM -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_DRIVERS_HOOKS_H
#define LLVM_THROUGHLINE_FEATURES_DRIVERS_HOOKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class PassPlugin;

namespace carry {

/// Whether the compiler wrapper has given `llc` the options of a clang job.
bool hasClangOptions();

/// Does to the front end's module what clang's own back end would: optimizes
/// it, and writes code or IR. Returns the exit status.
int runClangBackEnd(StringRef Input, StringRef Output,
                    ArrayRef<PassPlugin> Plugins);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_DRIVERS_HOOKS_H
