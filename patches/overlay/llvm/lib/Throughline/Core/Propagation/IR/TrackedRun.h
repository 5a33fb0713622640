//===- TrackedRun.h - IR passes with tags -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Owns all that watches the IR while passes run, and tells each part when a
/// pass begins and ends. Calls go one way:
///
///   pass managers --> TrackedRun --> IRTagTracker --> IRTagAudit
///                                |-> ClaimGuard
///                                `-> PassObserver
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_TRACKEDRUN_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_TRACKEDRUN_H

#include "ClaimGuard.h"
#include "IRTagTracker.h"
#include "PassObserver.h"
#include "llvm/Throughline/Core/NamedGlobals.h"

namespace llvm::carry {

class TrackedRun {
public:
  /// The context's run for as long as it lives. Null if \p M has nothing to
  /// track, or if the context has a run already.
  static std::unique_ptr<TrackedRun> beginIfNeeded(Module &M, Pipeline P);
  ~TrackedRun();

  static TrackedRun *get(LLVMContext &Ctx) {
    Context *C = Context::getIfExists(Ctx);
    return C ? C->Run : nullptr;
  }

  Module &M;
  const std::shared_ptr<const KindTable> Kinds;
  const PassObservers Observers;
  const std::unique_ptr<IRTagAudit> Auditor;
  IRTagTracker Tracker;
  ClaimGuard Guard;

  /// If not, Tracker.endPass() will do for beginPass() and endPass().
  bool needsPasses() const {
    return Auditor || !Observers.empty() || Kinds->hasClaims();
  }

  void beginPass(PassRun Pass);
  PassRun endPass(bool DeletedItsUnit = false);
  bool isInPass() const { return !Running.empty(); }

  /// From here on its IR is only read, and needs no guard.
  void selecting(const Function &F) { Selected.insert(&F); }

  /// The running pass has been reviewed, although no table has it.
  void trustPass();

private:
  SmallVector<PassRun, 8> Running;
  /// Not for passes on one function: they leave globals alone, and it would
  /// cost each of them a walk over the module.
  std::optional<NameKeeper> Names;
  SmallPtrSet<const Function *, 4> Selected;

  /// The loop passes on a large function are checked as one, since to check the
  /// function after a pass on each loop would take quadratic time.
  std::optional<PassRun> LoopPasses;

  bool joinsLoopPasses(const PassRun &Pass);
  void endLoopPasses();
  bool isGuarded(const PassRun &Pass) const;
  void guard(const PassExtent &Extent);
  void judge(const PassExtent &Extent);
  void beginChecks(const PassRun &Pass);
  void endChecks(const PassRun &Pass);

  TrackedRun(Module &M, std::shared_ptr<const KindTable> Kinds,
             PassObservers Observers, Pipeline P);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_TRACKEDRUN_H
