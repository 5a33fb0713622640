//===- IRRewriteHooks.cpp - What a pass says of its rewrites --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CurrentRun.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Throughline/Core/GlobalTagHooks.h"

using namespace llvm;
using namespace llvm::carry;

static Intrinsic::ID intrinsicOf(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

/// Upstream also combines the metadata of a load with that of the value that it
/// would have read, and of a call with that of a copy that it looks through.
static bool mayBeEqual(const Instruction &A, const Instruction &B) {
  return &A != &B && ((A.getOpcode() == B.getOpcode() &&
                       intrinsicOf(A) == intrinsicOf(B)) ||
                      (roleOf(A) != Role::Access && roleOf(B) != Role::Access));
}

/// The pass has said what \p I stands for.
static void explained(TrackedRun &Run, Instruction &I) {
  Run.Tracker.vouchFor(I);
  Run.Guard.excuseChange(I);
}

void carry::mergeTags(Instruction &Kept, const Instruction &Equal) {
  TrackedRun *Run = runOf(Kept.getContext());
  if (!Run || !mayBeEqual(Kept, Equal))
    return;
  Run->Tracker.merge(Kept, Equal);
  explained(*Run, Kept);
}

void carry::combining(Instruction &Kept, const Instruction &Other,
                      bool LooksThrough) {
  auto *Tracker = trackerOf(Kept.getContext());
  if (Tracker && mayBeEqual(Kept, Other))
    Tracker->merge(Kept, Other);
  else if (Tracker && LooksThrough)
    Tracker->vote(Kept, Tracker->tagsOf(Other));
}

void carry::mergeTags(BasicBlock &Kept, const BasicBlock &Equal) {
  if (auto *Tracker = trackerOf(Kept.getContext()))
    for (auto [KeptInstr, EqualInstr] : zip(Kept, Equal))
      Tracker->merge(KeptInstr, EqualInstr);
}

void carry::mergeTags(Function &Kept, const Function &Equal) {
  TrackedRun *Run = runOf(Kept.getContext());
  if (!Run)
    return;
  mergeGlobalTags(Kept, Equal);
  for (auto [KeptBlock, EqualBlock] :
       zip(depth_first(&Kept), depth_first(&Equal))) {
    mergeTags(*KeptBlock, *EqualBlock);
    for (const auto &Observer : Run->Observers)
      Observer->merge(*KeptBlock, *EqualBlock);
  }
}

void carry::inheritTags(Instruction &Whole, const Instruction &Part) {
  if (auto *Tracker = trackerOf(Whole.getContext()))
    Tracker->fuse(Whole, Tracker->tagsOf(Part));
}

void carry::fuseTags(Instruction &Whole, const Instruction &Part) {
  inheritTags(Whole, Part);
  if (TrackedRun *Run = runOf(Whole.getContext()))
    explained(*Run, Whole);
}

void carry::promoteLoads(Instruction &Load, const Value &Parameter,
                         int64_t Offset) {
  if (!runOf(Load.getContext()))
    return;
  SmallVector<const User *, 8> Pending(Parameter.users());
  while (!Pending.empty()) {
    const User *U = Pending.pop_back_val();
    if (isa<GetElementPtrInst>(U))
      append_range(Pending, U->users());
    else if (auto *Old = dyn_cast<LoadInst>(U);
             Old && Old->getPointerOperand()->getPointerOffsetFrom(
                        &Parameter, Load.getDataLayout()) == Offset)
      inheritTags(Load, *Old);
  }
}

void carry::forwardCopy(Instruction &Copy) {
  if (!runOf(Copy.getContext()))
    return;
  SmallSetVector<Value *, 8> Addresses;
  Addresses.insert(cast<MemTransferInst>(Copy).getDest());
  for (size_t Next = 0; Next != Addresses.size(); ++Next)
    for (User *U : Addresses[Next]->users()) {
      auto &I = *cast<Instruction>(U);
      if (roleOf(I) != Role::Access && I.getType()->isPointerTy())
        Addresses.insert(&I);
      else if (isa<LoadInst, MemTransferInst>(I) && &I != &Copy)
        inheritTags(I, Copy);
      else if (isa<CallBase>(I) && !isHint(I))
        combining(I, Copy, /*LooksThrough=*/true);
    }
}

void carry::repeatStore(Instruction &Store, const Instruction &Branch) {
  const Instruction *Last = Branch.getPrevNode();
  while (Last && !isa<StoreInst>(Last))
    Last = Last->getPrevNode();
  if (Last && Last->getOperand(1) == Store.getOperand(1))
    inheritTags(Store, *Last);
}

void carry::dropClaims(Instruction &I) {
  ifTracking(I, [&I](TrackedRun &Run) {
    Run.Tracker.dropClaims(
        I, "the claim is dropped: the access may run where it did not");
  });
}

void carry::keepClaims(Instruction &I) {
  if (TrackedRun *Run = runOf(I.getContext())) {
    Run->Tracker.vouchFor(I);
    Run->Guard.excuse(I);
  }
}

void carry::trustPass(LLVMContext &Ctx) {
  if (TrackedRun *Run = runOf(Ctx))
    Run->trustPass();
}

void carry::inlined(Instruction &Call) {
  if (auto *Tracker = trackerOf(Call.getContext()))
    Tracker->discard(Call, Fate::Inlined);
}

void carry::discardTags(Instruction &I) {
  if (auto *Tracker = trackerOf(I.getContext()))
    Tracker->discard(I, Fate::FoldedAway);
}

bool carry::followsBlockEntry(const Instruction &I) {
  TrackedRun *Run = TrackedRun::get(I.getContext());
  return Run && Run->Kinds->hasClaims() &&
         none_of(make_range(I.getParent()->begin(), I.getIterator()),
                 [](const Instruction &Earlier) {
                   return Earlier.mayThrow() || !Earlier.willReturn();
                 });
}

ClaimScope::ClaimScope(IRTagTracker &Tracker, bool Holds)
    : Tracker(&Tracker), Outer(std::exchange(Tracker.IsVouching, Holds)) {}

ClaimScope::ClaimScope(LLVMContext &Ctx, bool Holds, Hook H) {
  if (anyRunExists() && (Tracker = H.gate(trackerOf(Ctx))))
    Outer = std::exchange(Tracker->IsVouching, Holds);
}

ClaimScope::~ClaimScope() {
  if (Tracker)
    Tracker->IsVouching = Outer;
}

PurposeScope::PurposeScope(const Instruction &Source, Hook H) {
  if (!anyRunExists() || !(Tracker = H.gate(trackerOf(Source.getContext()))))
    return;
  Tracker->beginPurpose();
  addSource(Source);
}

PurposeScope::~PurposeScope() {
  if (Tracker)
    Tracker->endPurpose();
}

void PurposeScope::addSource(const Instruction &Source) {
  if (Tracker)
    Tracker->addPurpose(Source);
}

IRTagScope::IRTagScope(LLVMContext &Ctx) : IRTagScope(Ctx, Hook()) {
  keepClaims();
}

IRTagScope::IRTagScope(const Instruction &Source) : IRTagScope(Source, Hook()) {
  keepClaims();
}

IRTagScope::IRTagScope(LLVMContext &Ctx, Hook H) {
  if (IRTagTracker *Own = anyRunExists() && H ? trackerOf(Ctx) : nullptr) {
    Own->beginScope();
    Tracker = Own;
  }
}

void IRTagScope::begin(const Instruction &Source) {
  if (IRTagTracker *Own = trackerOf(Source.getContext())) {
    Own->deferScope(Source);
    Tracker = Own;
  }
}

void IRTagScope::end() { inScope().endScope(); }

IRTagTracker &IRTagScope::inScope() {
  return static_cast<IRTagTracker *>(Tracker)->inScope();
}

void IRTagScope::addSource(const Instruction &Source) {
  if (Tracker)
    inScope().addSource(Source);
}

void IRTagScope::addSource(const Value *Source) {
  if (auto *I = dyn_cast_or_null<Instruction>(Source))
    addSource(*I);
}

void IRTagScope::addSources(const SmallPtrSetImpl<Instruction *> &Sources) {
  if (!Tracker)
    return;
  SmallVector<Instruction *, 8> InOrder(Sources.begin(), Sources.end());
  sort(InOrder, [](Instruction *A, Instruction *B) {
    return A->getParent() == B->getParent()
               ? A->comesBefore(B)
               : A->getParent()->getNumber() < B->getParent()->getNumber();
  });
  for (Instruction *Source : InOrder)
    addSource(*Source);
}

void IRTagScope::keepClaims(bool Holds) {
  if (!Tracker)
    return;
  Claims.emplace(inScope(), Holds);
  if (Holds)
    inScope().vouchForScope();
}

void IRTagScope::watchOperands(Instruction &User) {
  if (Tracker)
    inScope().watchOperands(User);
}
