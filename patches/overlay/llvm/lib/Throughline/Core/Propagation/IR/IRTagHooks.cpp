//===- IRTagHooks.cpp - Tag hooks in the IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/IRTagHooks.h"
#include "Core/Audit/TagAudit.h"
#include "Core/Storage/TagMetadata.h"
#include "TrackedRun.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

/// Something is about to happen, so a deferred scope begins.
static TrackedRun *runOf(LLVMContext &Ctx) {
  TrackedRun *Run = TrackedRun::get(Ctx);
  if (Run)
    Run->Tracker.inScope();
  return Run;
}

static IRTagTracker *trackerOf(LLVMContext &Ctx) {
  TrackedRun *Run = runOf(Ctx);
  return Run ? &Run->Tracker : nullptr;
}

template <typename Work>
LLVM_ATTRIBUTE_NOINLINE static void withRun(const Value &V, Work Do) {
  if (TrackedRun *Run = runOf(V.getContext()))
    Do(*Run);
}

/// For hooks that every compile calls often. With their work out of line, they
/// save no registers while no module is tracked.
template <typename Work> static void ifTracking(const Value &V, Work Do) {
  if (TrackedRun::anyExists())
    withRun(V, Do);
}

void carry::created(Instruction &I) {
  ifTracking(I, [&I](TrackedRun &Run) {
    for (const auto &Observer : Run.Observers)
      Observer->created(I);
    Run.Tracker.created(I);
  });
}

void carry::cloned(Instruction &Copy) {
  // A copy has its original's tags, and inherits no others.
  if (auto *Tracker = trackerOf(Copy.getContext()))
    Tracker->forget(Copy);
}

void carry::replacing(Value &From, Value &To) {
  if (auto *I = dyn_cast<Instruction>(&From))
    if (auto *Tracker = trackerOf(I->getContext()))
      Tracker->replacing(*I, To);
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

static Intrinsic::ID intrinsicOf(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

void carry::mergeTags(Instruction &Kept, const Instruction &Equal) {
  auto *Tracker = trackerOf(Kept.getContext());
  if (!Tracker || &Kept == &Equal)
    return;
  // Upstream also combines the metadata of a load with that of the value that
  // it would have read, and of a call with that of a copy that it looks
  // through.
  bool IsAlike = Kept.getOpcode() == Equal.getOpcode() &&
                 intrinsicOf(Kept) == intrinsicOf(Equal);
  if (IsAlike ||
      (roleOf(Kept) != Role::Access && roleOf(Equal) != Role::Access))
    Tracker->merge(Kept, Equal);
}

void carry::mergeTags(Function &Kept, const Function &Equal) {
  TrackedRun *Run = runOf(Kept.getContext());
  if (!Run)
    return;
  for (auto [KeptBlock, EqualBlock] :
       zip(depth_first(&Kept), depth_first(&Equal))) {
    for (auto [KeptInstr, EqualInstr] : zip(*KeptBlock, *EqualBlock))
      Run->Tracker.merge(KeptInstr, EqualInstr);
    for (const auto &Observer : Run->Observers)
      Observer->merge(*KeptBlock, *EqualBlock);
  }
}

void carry::fuseTags(Instruction &Whole, const Instruction &Part) {
  if (auto *Tracker = trackerOf(Whole.getContext()))
    Tracker->fuse(Whole, Tracker->tagsOf(Part));
}

void carry::discardTags(Instruction &I) {
  if (auto *Tracker = trackerOf(I.getContext()))
    Tracker->discard(I);
}

void carry::endOptimization(Module &M) {
  Context *C = Context::getIfExists(M.getContext());
  Audit *A = C && !C->Run ? Audit::get(*C) : nullptr;
  if (!A || A->empty())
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
    Run->beginPass({"code generation", PassExtent(M), /*IsManager=*/true});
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

LLVM_ATTRIBUTE_NOINLINE static TrackedRun *beginPass(Pass &P, LLVMContext &Ctx,
                                                     Function *F) {
  TrackedRun *Run = runOf(Ctx);
  // A manager only runs other passes.
  if (!Run || P.getAsPMDataManager())
    return nullptr;
  if (Run->needsPasses())
    Run->beginPass({P.getPassName(), F ? PassExtent(*F) : PassExtent(Run->M)});
  return Run;
}

LLVM_ATTRIBUTE_NOINLINE static void endPass(TrackedRun &Run) {
  if (Run.needsPasses())
    Run.endPass();
  else
    Run.Tracker.endPass();
}

IRPassScope::IRPassScope(Pass &P, LLVMContext &Ctx, Function *F, Hook H) {
  if (TrackedRun::anyExists() && H)
    Run = beginPass(P, Ctx, F);
}

IRPassScope::~IRPassScope() {
  if (Run)
    endPass(*Run);
}

IRTagScope::IRTagScope(LLVMContext &Ctx, Hook H) : Tracker(nullptr) {
  if (TrackedRun::anyExists() && H && (Tracker = trackerOf(Ctx)))
    Tracker->beginScope();
}

IRTagScope::IRTagScope(const Instruction &Source, Hook H) : Tracker(nullptr) {
  ifTracking(Source, [this, &Source, H](TrackedRun &Run) {
    if ((Tracker = H.gate(&Run.Tracker)))
      Tracker->deferScope(Source);
  });
}

IRTagScope::~IRTagScope() {
  if (Tracker)
    Tracker->endDeferredScope();
}

void IRTagScope::addSource(const Instruction &Source) {
  if (Tracker)
    Tracker->inScope().addSource(Source);
}

void IRTagScope::addSource(const Value *Source) {
  if (auto *I = dyn_cast_or_null<Instruction>(Source))
    addSource(*I);
}

void IRTagScope::watchOperands(Instruction &User) {
  if (Tracker)
    Tracker->inScope().watchOperands(User);
}
