//===- IRTagHooks.cpp - Tag hooks in the IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/IRTagHooks.h"
#include "Core/Audit/TagAudit.h"
#include "Core/Storage/TagMetadata.h"
#include "CurrentRun.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Support/Error.h"
#include "llvm/Throughline/Core/GlobalTagHooks.h"

using namespace llvm;
using namespace llvm::carry;

void carry::created(Instruction &I) {
  ifTracking(I, [&I](TrackedRun &Run) {
    for (const auto &Observer : Run.Observers)
      Observer->created(I);
    Run.Tracker.created(I);
  });
}

void carry::cloned(Instruction &Copy, const Instruction &Original) {
  ifTracking(Copy, [&](TrackedRun &Run) {
    Run.Tracker.cloned(Copy, Original);
    if (Run.Auditor)
      Run.Auditor->cloned(Original);
  });
}

void carry::copied(Instruction &To) {
  ifTracking(To, [&To](TrackedRun &Run) { Run.Tracker.copied(To); });
}

void carry::replacing(Value &From, Value &To) {
  if (auto *I = dyn_cast<Instruction>(&From))
    if (auto *Tracker = trackerOf(I->getContext()))
      Tracker->replacing(*I, To);
  // One that has taken its name is the same in another form.
  if (auto *Old = dyn_cast<GlobalObject>(&From); Old && !Old->hasName())
    if (auto *New = dyn_cast<GlobalObject>(&To); New && New->use_empty())
      copyGlobalTags(*New, *Old);
}

void carry::erasing(Instruction &I) {
  ifTracking(I, [&I](TrackedRun &Run) {
    for (const auto &Observer : Run.Observers)
      Observer->erasing(I);
    Run.Tracker.erasing(I);
  });
}

void carry::erasing(BasicBlock &BB) {
  if (TrackedRun *Run = runOf(BB.getContext()); Run && Run->Auditor)
    Run->Auditor->erasingBlock(BB);
}

void carry::emptyingDead(BasicBlock &BB) {
  if (auto *Tracker = trackerOf(BB.getContext()))
    Tracker->emptyingDead(BB);
}

void carry::destroyed(Instruction &I) {
  ifTracking(I, [&I](TrackedRun &Run) {
    Run.Tracker.forget(I);
    Run.Guard.destroyed(I);
    if (Run.Auditor)
      Run.Auditor->destroyed(I);
  });
}

bool carry::isTrackedKind(LLVMContext &Ctx, unsigned KindID) {
  TrackedRun *Run = runOf(Ctx);
  return Run && (Run->Kinds->custom().find(KindID) ||
                 any_of(Run->Observers, [&](const auto &Observer) {
                   return Observer->ownsKind(KindID);
                 }));
}

bool carry::isTrackedKind(const Instruction &I, unsigned KindID) {
  if (!isTrackedKind(I.getContext(), KindID))
    return false;
  const Function *F = I.getParent() ? I.getFunction() : nullptr;
  return !F || !F->getParent() ||
         F->getParent() == &TrackedRun::get(I.getContext())->M;
}

void carry::endOptimization(Module &M) {
  Context *C = Context::getIfExists(M.getContext());
  Audit *A = C && !C->Run ? Audit::get(*C) : nullptr;
  if (!A || !A->hasReportDue())
    return;
  A->unwrap(M);
  A->report(M);
}

PipelineScope::PipelineScope(Module &M, Hook H) : M(M) {
  if (!H)
    return;
  if (Error E = chooseKinds(M))
    M.getContext().emitError(toString(std::move(E)));
  Run = TrackedRun::beginIfNeeded(M, Pipeline::CodeGen).release();
  if (Run)
    Run->beginPass({"code generation", PassExtent(M), /*IsManager=*/true,
                    /*IsLoopPass=*/false, /*IsForeign=*/false,
                    Review{/*KeepsClaims=*/true}});
}

PipelineScope::~PipelineScope() {
  if (Run) {
    Run->endPass();
    delete Run;
    if (Audit *A = Audit::get(M.getContext()))
      A->report(M);
  }
  // A machine pass may have made tags with no run.
  if (Context *C = Context::getIfExists(M.getContext()); C && !C->Run)
    C->Lasting.restart();
}

LLVM_ATTRIBUTE_NOINLINE static TrackedRun *
beginPass(Pass &P, LLVMContext &Ctx, Function *F, bool IsLoopPass) {
  TrackedRun *Run = runOf(Ctx);
  // A manager only runs other passes.
  if (!Run || P.getAsPMDataManager())
    return nullptr;
  if (Run->needsPasses()) {
    PassRun Pass{P.getPassName(), F ? PassExtent(*F) : PassExtent(Run->M)};
    Pass.IsLoopPass = IsLoopPass;
    Pass.Known = reviewOf(P);
    Run->beginPass(std::move(Pass));
  }
  return Run;
}

LLVM_ATTRIBUTE_NOINLINE static void endPass(TrackedRun &Run) {
  if (Run.needsPasses())
    Run.endPass();
  else
    Run.Tracker.endPass();
}

IRPassScope::IRPassScope(Pass &P, LLVMContext &Ctx, Function *F, Hook H,
                         bool IsLoopPass) {
  if (anyRunExists() && H)
    Run = beginPass(P, Ctx, F, IsLoopPass);
}

IRPassScope::~IRPassScope() {
  if (Run)
    endPass(*Run);
}
