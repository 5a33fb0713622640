//===- TranslatorTagScope.h - Tags in GlobalISel's translator ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_TRANSLATORTAGSCOPE_H
#define LLVM_THROUGHLINE_CORE_TRANSLATORTAGSCOPE_H

#include "llvm/Throughline/Core/ISelTagHooks.h"

namespace llvm::carry {

/// Spans the translation of \p I, which may set \p HasTailCall.
class TranslatorTagScope {
  MachineTagTracker *Tracker;
  const Instruction &I;
  const bool &HasTailCall;

public:
  TranslatorTagScope(MachineFunction &MF, const Instruction &I,
                     const bool &HasTailCall, Hook H);
  TranslatorTagScope(const TranslatorTagScope &) = delete;
  ~TranslatorTagScope();
};

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_CORE_TRANSLATORTAGSCOPE_H
