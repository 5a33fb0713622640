//===- TrackOptimizer.h - Tags in the new pass manager ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_TRACKOPTIMIZER_H
#define LLVM_THROUGHLINE_CORE_TRACKOPTIMIZER_H

#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm::carry {

/// Makes tags follow the passes that report to \p Callbacks.
void trackOptimizer(PassInstrumentationCallbacks &Callbacks);

/// Callbacks that only track. As an analysis that nothing asks for, they last
/// as long as their manager, which may outlive its PassBuilder.
struct TrackingCallbacks : AnalysisInfoMixin<TrackingCallbacks> {
  TrackingCallbacks();

  struct Result {};
  template <typename... Arguments> Result run(Arguments &&...) { return {}; }
  static AnalysisKey Key;

  std::unique_ptr<PassInstrumentationCallbacks> Callbacks;
};

/// For a PassBuilder that has no callbacks. Managers cannot share them, since a
/// loop pipeline adds one while it runs.
template <typename Manager> void trackPassesOf(Manager &Analyses) {
  TrackingCallbacks Own;
  if (Analyses.registerPass(
          [&] { return PassInstrumentationAnalysis(Own.Callbacks.get()); }))
    Analyses.registerPass([&] { return std::move(Own); });
}

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_CORE_TRACKOPTIMIZER_H
