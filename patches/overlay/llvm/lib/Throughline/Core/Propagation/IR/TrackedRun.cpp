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
      Tracker(Context::get(M.getContext()).Scratch, Kinds->custom(),
              Auditor.get(), /*MayDeleteEffects=*/P == Pipeline::Optimizer) {
  Context &C = Context::get(M.getContext());
  C.Run = this;
  C.ModuleOfRun = &M;
  C.KindsOfRun = Kinds;
  ++NumAlive;
}

TrackedRun::~TrackedRun() {
  Context &C = Context::get(M.getContext());
  C.Run = nullptr;
  C.ModuleOfRun = nullptr;
  C.KindsOfRun = nullptr;
  C.Scratch.restart();
  --NumAlive;
}

void TrackedRun::beginPass(PassRun Pass) {
  LLVM_DEBUG(dbgs() << "carry: begin " << Pass.Name << '\n');
  for (const auto &Observer : Observers)
    Observer->beginPass(Pass);
  if (Auditor && !Pass.IsManager)
    Auditor->beginPass(Pass.Name, Pass.Extent);
  Running.push_back(std::move(Pass));
}

PassRun TrackedRun::endPass(bool DeletedItsUnit) {
  assert(isInPass() && "A pass ends that did not begin");
  PassRun Pass = Running.pop_back_val();
  Tracker.endPass();
  if (Auditor && !Pass.IsManager) {
    Auditor->endPass();
    Tracker.freeSets();
  }
  for (const auto &Observer : Observers)
    Observer->endPass(Pass, DeletedItsUnit);
  return Pass;
}
