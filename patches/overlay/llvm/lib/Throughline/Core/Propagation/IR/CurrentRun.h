//===- CurrentRun.h - How a hook finds its tracker --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_CURRENTRUN_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_CURRENTRUN_H

#include "TrackedRun.h"

namespace llvm::carry {

/// Something is about to happen, so a deferred scope begins.
inline TrackedRun *runOf(LLVMContext &Ctx) {
  TrackedRun *Run = TrackedRun::get(Ctx);
  if (Run)
    Run->Tracker.inScope();
  return Run;
}

inline IRTagTracker *trackerOf(LLVMContext &Ctx) {
  TrackedRun *Run = runOf(Ctx);
  return Run ? &Run->Tracker : nullptr;
}

template <typename Work>
LLVM_ATTRIBUTE_NOINLINE void withRun(const Value &V, Work Do) {
  if (TrackedRun *Run = runOf(V.getContext()))
    Do(*Run);
}

/// For hooks that every compile calls often. With their work out of line, they
/// save no registers while no module is tracked.
template <typename Work> void ifTracking(const Value &V, Work Do) {
  if (anyRunExists())
    withRun(V, Do);
}

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_CURRENTRUN_H
