//===- IRTagHooks.cpp - Tag hooks in the IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/IRTagHooks.h"
#include "IRTagTracker.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TagAudit.h"
#include "llvm/Pass.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

void carry::created(Instruction &I) {
  if (auto *Tracker = IRTagTracker::get(I.getContext()))
    Tracker->created(I);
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

void carry::destroyed(Instruction &I) {
  if (auto *Tracker = IRTagTracker::get(I.getContext())) {
    Tracker->forget(I);
    if (Tracker->Auditor)
      Tracker->Auditor->destroyed(I);
  }
}

bool carry::isTrackedKind(LLVMContext &Ctx, unsigned KindID) {
  auto *Tracker = IRTagTracker::get(Ctx);
  return Tracker && any_of(Tracker->Kinds, [&](const CarriedKind &Kind) {
           return Kind.ID == KindID;
         });
}

void carry::mergeTags(Instruction &Kept, const Instruction &Equal) {
  if (auto *Tracker = IRTagTracker::get(Kept.getContext()))
    Tracker->merge(Kept, Equal);
}

PipelineScope::PipelineScope(Module &M) {
  if (Error E = chooseKinds(M))
    M.getContext().emitError(toString(std::move(E)));
  CarriedKinds Kinds = getCarriedKinds(M);
  if (Kinds.empty() || IRTagTracker::get(M.getContext()))
    return;
  erase_if(Kinds, [](const CarriedKind &Kind) { return Kind.isBuiltIn(); });
  Tracker = new IRTagTracker(M, std::move(Kinds));
  Context::get(M.getContext()).IRTracker = Tracker;
}

PipelineScope::~PipelineScope() {
  if (!Tracker)
    return;
  Context &C = Context::get(Tracker->M.getContext());
  C.IRTracker = nullptr;
  if (C.getAudit())
    C.getAudit()->report(Tracker->M);
  delete Tracker;
}

IRPassScope::IRPassScope(Pass &P, LLVMContext &Ctx, Function *F)
    : Tracker(IRTagTracker::get(Ctx)) {
  // A manager only runs other passes.
  if (Tracker && P.getAsPMDataManager())
    Tracker = nullptr;
  if (Tracker && Tracker->Auditor)
    Tracker->Auditor->beginPass(P.getPassName(), F);
}

IRPassScope::~IRPassScope() {
  if (!Tracker)
    return;
  Tracker->endPass();
  if (Tracker->Auditor)
    Tracker->Auditor->endPass();
}

IRTagScope::IRTagScope(LLVMContext &Ctx) : Tracker(IRTagTracker::get(Ctx)) {
  if (Tracker)
    Tracker->beginScope();
}

IRTagScope::IRTagScope(const Instruction &Source)
    : IRTagScope(Source.getContext()) {
  addSource(Source);
}

IRTagScope::~IRTagScope() {
  if (Tracker)
    Tracker->endScope();
}

void IRTagScope::addSource(const Instruction &Source) {
  if (Tracker)
    Tracker->addSource(Source);
}
