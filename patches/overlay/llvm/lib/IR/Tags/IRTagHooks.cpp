//===- IRTagHooks.cpp - Tag hooks in the IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/IRTagHooks.h"
#include "IRTagTracker.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TagAudit.h"
#include "llvm/IR/TagMetadata.h"
#include "llvm/Pass.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

template <typename Work>
LLVM_ATTRIBUTE_NOINLINE static void withTracker(const Value &V, Work Do) {
  if (auto *Tracker = IRTagTracker::get(V.getContext()))
    Do(*Tracker);
}

/// For hooks that every compile calls often. With their work out of line, they
/// save no registers while no module has a tracker.
template <typename Work> static void ifTracking(const Value &V, Work Do) {
  if (IRTagTracker::anyExists())
    withTracker(V, Do);
}

void carry::created(Instruction &I) {
  ifTracking(I, [&I](IRTagTracker &Tracker) { Tracker.created(I); });
}

void carry::cloned(Instruction &Copy) {
  // A copy has its original's tags, and inherits no others.
  if (auto *Tracker = IRTagTracker::get(Copy.getContext()))
    Tracker->forget(Copy);
}

void carry::replacing(Value &From, Value &To) {
  if (auto *I = dyn_cast<Instruction>(&From))
    if (auto *Tracker = IRTagTracker::get(I->getContext()))
      Tracker->replacing(*I, To);
}

void carry::erasing(Instruction &I) {
  if (auto *Tracker = IRTagTracker::get(I.getContext()))
    Tracker->erasing(I);
}

void carry::erasing(BasicBlock &BB) {
  auto *Tracker = IRTagTracker::get(BB.getContext());
  if (Tracker && Tracker->Auditor)
    Tracker->Auditor->erasingBlock(BB);
}

void carry::emptyingDead(BasicBlock &BB) {
  if (auto *Tracker = IRTagTracker::get(BB.getContext()))
    Tracker->emptyingDead(BB);
}

void carry::destroyed(Instruction &I) {
  ifTracking(I, [&I](IRTagTracker &Tracker) {
    Tracker.forget(I);
    if (Tracker.Auditor)
      Tracker.Auditor->destroyed(I);
  });
}

bool carry::isTrackedKind(LLVMContext &Ctx, unsigned KindID) {
  auto *Tracker = IRTagTracker::get(Ctx);
  return Tracker && (Tracker->Loops.isStampKind(KindID) ||
                     any_of(Tracker->Kinds, [&](const CarriedKind &Kind) {
                       return Kind.ID == KindID;
                     }));
}

static Intrinsic::ID intrinsicOf(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

void carry::mergeTags(Instruction &Kept, const Instruction &Equal) {
  auto *Tracker = IRTagTracker::get(Kept.getContext());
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
  auto *Tracker = IRTagTracker::get(Kept.getContext());
  if (!Tracker)
    return;
  for (auto [KeptBlock, EqualBlock] :
       zip(depth_first(&Kept), depth_first(&Equal))) {
    for (auto [KeptInstr, EqualInstr] : zip(*KeptBlock, *EqualBlock))
      Tracker->merge(KeptInstr, EqualInstr);
    Tracker->Loops.merge(*KeptBlock, *EqualBlock);
  }
}

void carry::fuseTags(Instruction &Whole, const Instruction &Part) {
  if (auto *Tracker = IRTagTracker::get(Whole.getContext()))
    Tracker->fuse(Whole, Tracker->tagsOf(Part));
}

void carry::discardTags(Instruction &I) {
  if (auto *Tracker = IRTagTracker::get(I.getContext()))
    Tracker->discard(I);
}

void carry::copyLoopTags(BasicBlock &NewHeader, const BasicBlock &OldHeader) {
  if (auto *Tracker = IRTagTracker::get(NewHeader.getContext()))
    Tracker->Loops.copy(NewHeader, OldHeader);
}

PipelineScope::PipelineScope(Module &M) {
  if (Error E = chooseKinds(M))
    M.getContext().emitError(toString(std::move(E)));
  Tracker = IRTagTracker::createIfNeeded(M, Pipeline::CodeGen).release();
  if (Tracker)
    Tracker->Loops.hide(PassExtent(M));
}

PipelineScope::~PipelineScope() {
  if (!Tracker)
    return;
  Module &M = Tracker->M;
  Tracker->Loops.show(PassExtent(M), "code generation");
  delete Tracker;
  if (Audit *A = Context::get(M.getContext()).getAudit())
    A->report(M);
}

static PassExtent extentOf(Module &M, Function *F) {
  return F ? PassExtent(*F) : PassExtent(M);
}

static bool writesIR(const Pass &P) {
  return is_contained<StringRef>(
      {"Bitcode Writer", "MIR Printing Pass", "Print Module IR"},
      P.getPassName());
}

LLVM_ATTRIBUTE_NOINLINE static IRTagTracker *
beginPass(Pass &P, LLVMContext &Ctx, Function *F) {
  IRTagTracker *Tracker = IRTagTracker::get(Ctx);
  // A manager only runs other passes.
  if (!Tracker || P.getAsPMDataManager())
    return nullptr;
  if (Tracker->Loops.isActive() && writesIR(P))
    Tracker->Loops.show(extentOf(Tracker->M, F), P.getPassName());
  if (Tracker->Auditor)
    Tracker->Auditor->beginPass(P.getPassName(), extentOf(Tracker->M, F));
  return Tracker;
}

LLVM_ATTRIBUTE_NOINLINE static void endPass(IRTagTracker &Tracker, Pass &P,
                                            Function *F) {
  Tracker.endPass();
  if (Tracker.Auditor)
    Tracker.Auditor->endPass();
  if (!Tracker.Loops.isActive())
    return;
  // MIR's IR is printed last of all, so a function's tags stay visible.
  if (!writesIR(P))
    Tracker.Loops.follow(extentOf(Tracker.M, F), P.getPassName());
  else if (!F)
    Tracker.Loops.hide(PassExtent(Tracker.M));
}

IRPassScope::IRPassScope(Pass &P, LLVMContext &Ctx, Function *F)
    : Tracker(nullptr), P(P), F(F) {
  if (IRTagTracker::anyExists())
    Tracker = beginPass(P, Ctx, F);
}

IRPassScope::~IRPassScope() {
  if (Tracker)
    endPass(*Tracker, P, F);
}

IRTagScope::IRTagScope(LLVMContext &Ctx) : Tracker(nullptr) {
  if (IRTagTracker::anyExists() && (Tracker = IRTagTracker::get(Ctx)))
    Tracker->beginScope();
}

IRTagScope::IRTagScope(const Instruction &Source) : Tracker(nullptr) {
  ifTracking(Source, [this, &Source](IRTagTracker &Found) {
    Tracker = &Found;
    Found.deferScope(Source);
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
