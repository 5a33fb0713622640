//===- TrackOptimizer.h - Tags in the new pass manager ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_TRACKOPTIMIZER_H
#define LLVM_THROUGHLINE_CORE_TRACKOPTIMIZER_H

#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class PassInstrumentationAnalysis;
class PassInstrumentationCallbacks;

namespace carry {

/// Makes tags follow the passes that report to \p Callbacks.
void trackOptimizer(PassInstrumentationCallbacks &Callbacks);

/// For the analysis managers of a PassBuilder that has no callbacks.
PassInstrumentationAnalysis onlyTracking();

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_TRACKOPTIMIZER_H
