//===- OptimizerTagTracking.h - Tags in the new pass manager ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_OPTIMIZERTAGTRACKING_H
#define LLVM_IR_OPTIMIZERTAGTRACKING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ValueHandle.h"
#include <memory>

namespace llvm::carry {

class IRTagTracker;

/// The functions that a pass runs on, less those that it has deleted.
class PassExtent {
  Module *Whole = nullptr;
  SmallVector<WeakVH, 1> Some;
  bool IsOneFunction = false;

public:
  explicit PassExtent(Module &M) : Whole(&M) {}
  explicit PassExtent(Function &F) : Some{&F}, IsOneFunction(true) {}
  explicit PassExtent(ArrayRef<Function *> Cycle)
      : Some(Cycle.begin(), Cycle.end()) {}

  bool isWholeModule() const { return Whole; }
  bool isOneFunction() const { return IsOneFunction; }
  SmallVector<Function *, 1> definitions() const;
};

/// Makes tags follow the passes whose beginnings and ends it is told of.
class OptimizerTracking {
public:
  struct PassRun {
    StringRef Name;
    PassExtent Extent;
    /// It only runs other passes.
    bool IsManager = false;
    bool IsLoopPass = false;
    /// Not one of LLVM's transformations, so it sees loop tags in loop IDs.
    bool SeesLoopTags = false;
  };

  OptimizerTracking();
  ~OptimizerTracking();

  /// Whether the next pass needs beginPass(), and not just skipPass(). \p M is
  /// its module, if it is a module pass or the outermost one.
  bool prepare(Module *M);
  bool isOutsidePasses() const { return Depth == 0; }

  void beginPass(PassRun Run);
  void skipPass() { ++Depth; }
  void endPass(bool DeletedItsUnit);

private:
  unsigned Depth = 0;
  bool HasReportedKinds = false;
  std::unique_ptr<IRTagTracker> Tracker;
  SmallVector<PassRun, 8> Running;

  bool areLoopTagsVisible() const;
  void setLoopTagsVisible(const PassRun &Run, bool Visible);
};

} // namespace llvm::carry

#endif // LLVM_IR_OPTIMIZERTAGTRACKING_H
