//===- MachineTagTracker.cpp - Tags in machine passes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The tracker's record of what is new and what was erased.
///
//===----------------------------------------------------------------------===//

#include "MachineTagTracker.h"
#include "llvm/CodeGen/ISelTagHooks.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::carry;

/// A replacement is built shortly before its original is erased.
static constexpr size_t MostRecent = 64;

MachineTagTracker::MachineTagTracker(MachineFunction &MF)
    : MF(MF), Kinds(getCarriedKinds(*MF.getFunction().getParent())) {
  if (Audit *A = Context::get(MF.getFunction().getContext()).getAudit())
    Auditor.emplace(*A, MF);
}

MachineTagTracker &MachineTagTracker::getOrCreate(MachineFunction &MF) {
  if (!MF.TagTracker)
    MF.TagTracker = std::make_shared<MachineTagTracker>(MF);
  return *MF.TagTracker;
}

void MachineTagTracker::give(MachineInstr &Heir, TagSet Tags) {
  Heir.Tags = Heir.Tags.fusedWith(isAccess(Heir) ? Tags : abstaining(Tags));
  if (auto It = New.find(&Heir); It != New.end() && It->second == Claim::Open)
    It->second = Claim::Inherited;
}

void MachineTagTracker::seal(const MachineInstr &MI) {
  if (auto It = New.find(&MI); It != New.end())
    It->second = Claim::Sealed;
}

void MachineTagTracker::created(MachineInstr &MI) {
  if (!isCarrier(MI))
    return;
  if (!Selecting)
    New[&MI] = Claim::Open;
  if (Scopes.empty())
    return;
  Scopes.back().Created.insert(&MI);
  if (Scopes.back().Stamp)
    give(MI, *Scopes.back().Stamp);
}

void MachineTagTracker::reused(MachineInstr &MI) {
  if (Scopes.empty() || !isCarrier(MI))
    return;
  Scope &S = Scopes.back();
  if (&MI != S.Root && !S.Created.contains(&MI))
    S.Reused.insert(&MI);
}

void MachineTagTracker::inserting(MachineInstr &MI) {
  if (!Scopes.empty() || !is(MI, Claim::Open))
    return;
  // It was given tags while it was in no function.
  if (MI.Tags.getStorage())
    return seal(MI);
  if (BranchTags::isPlainBranch(MI))
    if (std::optional<TagSet> Tags = Branches.rebuilt(MI))
      return give(MI, *Tags);

  HasInserted = true;
  LastReplaced.reset();
  LastHeirs.clear();
  if (Recent.size() == MostRecent)
    Recent.erase(Recent.begin(), Recent.begin() + MostRecent / 2);
  Recent.push_back(&MI);
  if (MI.getParent() == Gap.MBB)
    BuiltNearGap.push_back(&MI);
}

void MachineTagTracker::removing(MachineInstr &MI) {
  if (MI.isDebugInstr())
    return;
  settleGap();
  erase(Recent, &MI);
  LastHeirs.remove(&MI);
  auto Neighbour = [&](auto Step) {
    MachineInstr *Next = Step(&MI);
    while (Next && Next->isDebugInstr())
      Next = Step(Next);
    return Next;
  };
  LastRemoved = &MI;
  LastPlace = {MI.getParent(),
               Neighbour([](MachineInstr *At) { return At->getPrevNode(); }),
               Neighbour([](MachineInstr *At) { return At->getNextNode(); })};
}

void MachineTagTracker::forget(MachineInstr &MI, const Place &At) {
  New.erase(&MI);
  LastRemoved = nullptr;
  for (Scope &S : Scopes) {
    S.Created.remove(&MI);
    S.Reused.remove(&MI);
    if (S.RootPlace.Before == &MI)
      S.RootPlace = {};
    if (S.Root == &MI) {
      S.OldRoot->Tags = MI.Tags;
      S.RootPlace = At;
      S.Root = nullptr;
    }
  }
}

void MachineTagTracker::deleting(MachineInstr &MI) {
  Place At = &MI == LastRemoved ? LastPlace : Place();
  bool IsRoot = any_of(Scopes, [&](Scope &S) { return S.Root == &MI; });
  bool IsScratch = is(MI, Claim::Open) && !MI.Tags.getStorage();
  bool IsExplained = HandedOver.erase(&MI) || IsRoot || IsScratch ||
                     Selecting || !isCarrier(MI);
  forget(MI, At);
  bool IsBlockGone = At.MBB && At.MBB->getNumber() < 0;
  if (!IsExplained && !IsBlockGone && !MI.isMetaInstruction())
    IsExplained = Scopes.empty() ? erasedInPass(MI, At) : erasedInScope(MI);
  if (Auditor)
    Auditor->erased(MI, At.MBB, IsExplained);
}

void MachineTagTracker::deleting(MachineBasicBlock &MBB) {
  Branches.forget(MBB);
  if (LastPlace.MBB == &MBB)
    LastRemoved = nullptr;
}

void MachineTagTracker::endRewrite() {
  settleGap();
  New.clear();
  HandedOver.clear();
  Branches.endPass();
  Recent.clear();
  LastReplaced.reset();
  LastHeirs.clear();
  Orphans.clear();
  Gap = {};
  if (Selecting)
    for (const MachineBasicBlock &MBB : MF)
      if (MBB.succ_size() == 1 &&
          (*MBB.succ_begin())->getBasicBlock() != MBB.getBasicBlock())
        Branches.mayFallThrough(MBB, tagsOfTerminator(MBB));
  Selecting.reset();
}
