//===- TrackedRun.cpp - IR passes with tags -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TrackedRun.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace llvm::carry;

#define DEBUG_TYPE "carry-ir"

std::atomic<unsigned> carry::NumRuns = 0;

std::unique_ptr<TrackedRun> TrackedRun::beginIfNeeded(Module &M, Pipeline P) {
  if (get(M.getContext()))
    return nullptr;
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  PassObservers Observers = observePasses(M, *Kinds, P);
  if (Kinds->empty() && Observers.empty())
    return nullptr;
  return std::unique_ptr<TrackedRun>(
      new TrackedRun(M, std::move(Kinds), std::move(Observers), P));
}

static std::unique_ptr<IRTagAudit> auditorFor(Module &M,
                                              const KindTable &Kinds) {
  Audit *A = Audit::get(M.getContext());
  return A ? std::make_unique<IRTagAudit>(*A, M, Kinds) : nullptr;
}

// IR passes have rules of their own for LLVM's kinds.
TrackedRun::TrackedRun(Module &M, std::shared_ptr<const KindTable> All,
                       PassObservers Observers, Pipeline P)
    : M(M), Kinds(std::move(All)), Observers(std::move(Observers)),
      Auditor(auditorFor(M, Kinds->custom())),
      Tracker(M.getContext(), Kinds->custom(), Auditor.get(),
              /*MayDeleteEffects=*/P == Pipeline::Optimizer),
      Guard(Kinds->custom()) {
  Context &C = Context::get(M.getContext());
  C.Run = this;
  C.ModuleOfRun = &M;
  C.KindsOfRun = Kinds;
  ++NumRuns;
}

TrackedRun::~TrackedRun() {
  endLoopPasses();
  Context &C = Context::get(M.getContext());
  C.Run = nullptr;
  C.ModuleOfRun = nullptr;
  C.KindsOfRun = nullptr;
  C.Scratch.restart();
  --NumRuns;
}

bool TrackedRun::isGuarded(const PassRun &Pass) const {
  return !Pass.Known.KeepsClaims && Kinds->hasClaims();
}

void TrackedRun::guard(const PassExtent &Extent) {
  for (Function *F : Extent.definitions())
    if (!Selected.contains(F))
      Guard.note(*F);
}

void TrackedRun::judge(const PassExtent &Extent) {
  for (Function *F : Extent.definitions())
    Guard.judge(*F);
}

void TrackedRun::beginChecks(const PassRun &Pass) {
  // The pass around this one has had its turn.
  if (isInPass() && isGuarded(Running.back()))
    judge(Pass.Extent);
  if (Auditor && !Pass.IsManager)
    Auditor->beginPass(Pass.Name, Pass.Extent);
}

void TrackedRun::endChecks(const PassRun &Pass) {
  if (isGuarded(Pass)) {
    judge(Pass.Extent);
    if (none_of(Running, [&](const PassRun &P) { return isGuarded(P); }))
      Guard.judgeRest();
  }
  if (Auditor && !Pass.IsManager) {
    Auditor->endPass();
    Tracker.freeSets();
  }
  if (isInPass() && isGuarded(Running.back()))
    guard(Pass.Extent);
}

bool TrackedRun::joinsLoopPasses(const PassRun &Pass) {
  constexpr unsigned FewestBlocks = 256;
  if (LoopPasses && (!Pass.IsLoopPass || LoopPasses->Extent.definitions() !=
                                             Pass.Extent.definitions()))
    endLoopPasses();
  if (!LoopPasses && Pass.IsLoopPass && needsPasses() &&
      hasNItemsOrMore(*Pass.Extent.definitions().front(), FewestBlocks)) {
    LoopPasses = PassRun{"the loop passes", Pass.Extent};
    LoopPasses->Known.KeepsClaims = true;
    beginChecks(*LoopPasses);
  }
  if (LoopPasses && isGuarded(Pass))
    LoopPasses->Known.KeepsClaims = false;
  return LoopPasses.has_value();
}

void TrackedRun::endLoopPasses() {
  if (LoopPasses)
    endChecks(*std::exchange(LoopPasses, std::nullopt));
}

void TrackedRun::beginPass(PassRun Pass) {
  LLVM_DEBUG(dbgs() << "carry: begin " << Pass.Name << '\n');
  if (!Names && !Pass.Extent.isOneFunction())
    Names.emplace(M);
  bool IsJoined = joinsLoopPasses(Pass);
  for (const auto &Observer : Observers)
    Observer->beginPass(Pass);
  if (!IsJoined)
    beginChecks(Pass);
  if (isGuarded(Pass))
    guard(Pass.Extent);
  // An analysis that a pass asks for may run inside it.
  Pass.Known.AddsCode |= isInPass() && Running.back().Known.AddsCode;
  if (Auditor && Pass.Known.AddsCode)
    Auditor->addsCode();
  Tracker.IsPassReviewed = Pass.Known.KeepsClaims;
  Running.push_back(std::move(Pass));
}

PassRun TrackedRun::endPass(bool DeletedItsUnit) {
  assert(isInPass() && "A pass ends that did not begin");
  Tracker.endPass();
  if (!Running.back().IsLoopPass)
    endLoopPasses();
  PassRun Pass = Running.pop_back_val();
  if (!LoopPasses)
    endChecks(Pass);
  Tracker.IsPassReviewed = isInPass() && Running.back().Known.KeepsClaims;
  if (Auditor && isInPass() && Running.back().Known.AddsCode)
    Auditor->addsCode();

  if (Pass.Extent.isWholeModule())
    Names->repair();
  if (Names && Pass.IsForeign && !Pass.IsLoopPass)
    for (Function *F : Pass.Extent.definitions())
      Names->note(*F);
  for (const auto &Observer : Observers)
    Observer->endPass(Pass, DeletedItsUnit);
  return Pass;
}

void TrackedRun::trustPass() {
  if (!isInPass())
    return;
  Running.back().Known.KeepsClaims = true;
  Tracker.IsPassReviewed = true;
  for (Function *F : Running.back().Extent.definitions())
    Guard.trust(*F);
}
