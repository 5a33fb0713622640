//===- OptimizerTagTracking.cpp - Tags in the new pass manager ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/OptimizerTagTracking.h"
#include "IRTagTracker.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TagAudit.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

SmallVector<Function *, 1> PassExtent::definitions() const {
  SmallVector<Function *, 1> Found;
  auto Add = [&](Value *V) {
    if (auto *F = cast_or_null<Function>(V); F && !F->empty())
      Found.push_back(F);
  };
  if (Whole)
    for (Function &F : *Whole)
      Add(&F);
  for_each(Some, Add);
  return Found;
}

OptimizerTracking::OptimizerTracking() = default;
OptimizerTracking::~OptimizerTracking() = default;

bool OptimizerTracking::prepare(Module *M) {
  // A tracker lasts one module pass, since any of them may add a kind.
  if (Tracker || !M || IRTagTracker::get(M->getContext()))
    return Tracker != nullptr;
  if (Error E = chooseKinds(*M)) {
    std::string Message = toString(std::move(E));
    if (!std::exchange(HasReportedKinds, true))
      M->getContext().emitError(Message);
  }
  Tracker = IRTagTracker::createIfNeeded(*M, Pipeline::Optimizer);
  return Tracker != nullptr;
}

bool OptimizerTracking::areLoopTagsVisible() const {
  return Running.empty() || Running.back().SeesLoopTags;
}

void OptimizerTracking::setLoopTagsVisible(const PassRun &Run, bool Visible) {
  if (Visible)
    Tracker->Loops.show(Run.Extent, Run.Name);
  else
    Tracker->Loops.hide(Run.Extent);
}

void OptimizerTracking::beginPass(PassRun Run) {
  ++Depth;
  Tracker->endPass();
  if (Run.SeesLoopTags != areLoopTagsVisible())
    setLoopTagsVisible(Run, Run.SeesLoopTags);
  if (Tracker->Auditor && !Run.IsManager)
    Tracker->Auditor->beginPass(Run.Name, Run.Extent);
  Running.push_back(std::move(Run));
}

void OptimizerTracking::endPass(bool DeletedItsUnit) {
  --Depth;
  if (!Tracker)
    return;
  PassRun Run = Running.pop_back_val();
  Tracker->endPass();
  if (Tracker->Auditor && !Run.IsManager)
    Tracker->Auditor->endPass();
  // To find all loops again after a pass on each would take quadratic time.
  if (!Run.SeesLoopTags && (!Run.IsLoopPass || DeletedItsUnit))
    Tracker->Loops.follow(Run.Extent, Run.Name);
  if (Run.SeesLoopTags != areLoopTagsVisible())
    setLoopTagsVisible(Run, !Run.SeesLoopTags);
  if (!Running.empty())
    return;
  // A manager deletes the functions that its passes left unused.
  if (Tracker->Auditor && Run.IsManager) {
    Tracker->Auditor->beginPass(Run.Name, Run.Extent);
    Tracker->Auditor->endPass();
  }
  Tracker.reset();
}

void carry::endOptimization(Module &M) {
  Context *C = Context::getIfExists(M.getContext());
  if (!C || C->IRTracker || !C->getAudit() || C->getAudit()->empty())
    return;
  C->getAudit()->unwrap(M);
  C->getAudit()->report(M);
}
