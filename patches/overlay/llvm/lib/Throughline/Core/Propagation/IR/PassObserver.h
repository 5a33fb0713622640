//===- PassObserver.h - How a feature sees IR passes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_PASSOBSERVER_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_PASSOBSERVER_H

#include "Core/Audit/PassExtent.h"
#include "Core/Propagation/ReviewedPasses.h"
#include "Core/Storage/KindTable.h"

namespace llvm::carry {

enum class Pipeline { Optimizer, CodeGen };

struct PassRun {
  /// For messages only.
  StringRef Name;
  PassExtent Extent;
  /// It only runs other passes.
  bool IsManager = false;
  bool IsLoopPass = false;
  /// It is none of LLVM's transformations, but a plugin's pass or one that
  /// writes IR out. So it expects the IR as it is stored.
  bool IsForeign = false;
  Review Known = {};
};

/// Lives as long as its TrackedRun. Passes nest.
class PassObserver {
public:
  virtual ~PassObserver() = default;

  /// Whether it keeps attachments of this kind, which no pass may discard.
  virtual bool ownsKind(unsigned KindID) const { return false; }

  virtual void beginPass(const PassRun &Pass) {}
  virtual void endPass(const PassRun &Pass, bool DeletedItsUnit) {}
  virtual void created(const Instruction &I) {}
  virtual void erasing(Instruction &I) {}

  /// \p I is of the body that takes the place of \p Call, whose tags of
  /// `inline` kinds it is about to get.
  virtual void inlining(const Instruction &Call, Instruction &I) {}

  /// \p Kept now stands for \p Equal, a block of another function, too.
  virtual void merge(BasicBlock &Kept, const BasicBlock &Equal) {}
};

using PassObservers = SmallVector<std::unique_ptr<PassObserver>, 1>;

/// Those of the features that have work in \p M. The core does not define it.
PassObservers observePasses(Module &M, const KindTable &Kinds, Pipeline P);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_PASSOBSERVER_H
