//===- LegacyFunctionRun.h - Track a legacy function manager ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_LEGACYFUNCTIONRUN_H
#define LLVM_THROUGHLINE_CORE_LEGACYFUNCTIONRUN_H

#include "llvm/Throughline/Core/Hook.h"
#include <memory>

namespace llvm {

class Function;

namespace carry {

class TrackedRun;

/// Spans the passes that a legacy::FunctionPassManager runs on one function.
class LegacyFunctionRun {
  std::unique_ptr<TrackedRun> Run;

public:
  LegacyFunctionRun(Function &F, Hook H);
  ~LegacyFunctionRun();
};

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_LEGACYFUNCTIONRUN_H
