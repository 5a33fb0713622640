//===- Hooks.h - What upstream calls for loop tags --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_LOOPS_HOOKS_H
#define LLVM_THROUGHLINE_FEATURES_LOOPS_HOOKS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class Function;
class Loop;
class Module;
struct VPTransformState;

namespace carry {

class LoopTagTracker;

/// Spans a legacy pass that writes \p M out, which must have the tags of its
/// loops in their IDs.
class ShownLoopTags {
  LoopTagTracker *Tracker;
  Module &M;

public:
  ShownLoopTags(Module &M, Hook H);
  ShownLoopTags(const ShownLoopTags &) = delete;
  ~ShownLoopTags();
};

/// The same for good, since MIR's IR is printed after its last function.
void showLoopTags(Function &F);

/// Gives the vector loop the tags of the scalar one, which the plan may delete.
void copyLoopTags(VPTransformState &State);

/// Adds a step to what made \p L and its later clones. Its inner loops count as
/// copied. \p By is a factor or a count, if the step has one.
void transformed(const Loop &L, StringRef Step, unsigned By = 0);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_LOOPS_HOOKS_H
