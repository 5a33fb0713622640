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
#include "Core/Storage/OtherTags.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Debug.h"
#include "llvm/Throughline/Core/ISelTagHooks.h"

using namespace llvm;
using namespace llvm::carry;

#define DEBUG_TYPE "carry-machine"

STATISTIC(NumGifts, "Number of times that a machine instruction inherited");
STATISTIC(NumUnexplained,
          "Number of tagged machine instructions erased with no heir");

/// A replacement is built shortly before its original is erased.
static constexpr size_t MostRecent = 64;

MachineTagTracker::MachineTagTracker(MachineFunction &MF)
    : MF(MF), Kinds(KindTable::of(*MF.getFunction().getParent())) {
  if (Audit *A = Audit::get(MF.getFunction().getContext()))
    Auditor.emplace(*A, MF);
  if (Kinds->hasClaims())
    Guard.emplace(MF);
  if (Kinds->reasons())
    Reasons.emplace(MF.getFunction(), *Kinds);
  if (Kinds->usedPolicies().FollowsValue ||
      (Reasons && Kinds->find(NamingKind)))
    Values.emplace();
}

MachineTagTracker &MachineTagTracker::getOrCreate(MachineFunction &MF) {
  if (!MF.TagTracker)
    MF.TagTracker = std::make_shared<MachineTagTracker>(MF);
  return *MF.TagTracker;
}

void MachineTagTracker::fuse(MachineInstr &MI, TagSet More) {
  if (votes(More) && !isAccess(MI))
    More = abstaining(More);
  store(MI, MI.getTags().fusedWith(More));
}

void MachineTagTracker::give(MachineInstr &Heir, TagSet Tags) {
  if (Tags.getStorage()) {
    ++NumGifts;
    fuse(Heir, Tags);
  }
  if (isOpen(Heir))
    setStanding(Heir, Standing::Inherited);
}

void MachineTagTracker::seal(const MachineInstr &MI) {
  if (isNew(MI))
    setStanding(MI, Standing::Sealed);
}

Footprint &MachineTagTracker::footprintOf(const MachineInstr &MI) {
  HasRecords = true;
  return Footprint::of(MI, Footprints);
}

void MachineTagTracker::recordCreated(MachineInstr &MI) {
  inScope();
  if (Reasons)
    store(MI, Reasons->forNew(MI));
  if ((Selecting && Scopes.empty()) || !isCarrier(MI))
    return;
  if (!Selecting) {
    setStanding(MI, Standing::Open);
    HasCreated = HasRecords = true;
  }
  if (Scopes.empty())
    return;
  Created.push_back(&MI);
  explained(MI);
  if (Scopes.back().Stamp)
    give(MI, *Scopes.back().Stamp);
}

void MachineTagTracker::reused(MachineInstr &MI) {
  if (Scopes.empty() || !isCarrier(MI))
    return;
  Scope &S = Scopes.back();
  if (&MI != S.Root && !is_contained(createdInScope(), &MI) &&
      !is_contained(drop_begin(Reused, S.FirstReused), &MI))
    Reused.push_back(&MI);
}

void MachineTagTracker::recordInserting(MachineInstr &MI) {
  inScope();
  // It may have been made for another function.
  if (Reasons)
    Reasons->MayHaveGaps = true;
  if (!Scopes.empty() || !isOpen(MI))
    return;
  // It was given tags while it was in no function.
  if (standsForCode(MI.getTags()))
    return seal(MI);
  if (BranchTags::isPlainBranch(MI)) {
    std::optional<TagSet> Tags = Branches.rebuilt(MI);
    if (Tags)
      give(MI, *Tags);
    // It stands where control fell through, or went to a block that is new.
    if (Reasons && MI.getDesc().isUnconditionalBranch())
      fuse(MI, Reasons->setOf("jump"));
    if (Tags)
      return;
  }

  HasInserted = true;
  if (std::exchange(LastReplaced, nullptr))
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
  if (isNew(MI)) {
    if (auto It = find(reverse(Recent), &MI); It != Recent.rend())
      Recent.erase(std::prev(It.base()));
    if (LastReplaced)
      LastHeirs.remove(&MI);
  }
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
  MI.Tags.setState(0);
  LastRemoved = nullptr;
  if (Scopes.empty())
    return;
  auto Remove = [&](SmallVectorImpl<MachineInstr *> &List,
                    unsigned Scope::*First) {
    for (size_t Index = List.size(); Index--;)
      if (List[Index] == &MI) {
        List.erase(List.begin() + Index);
        for (Scope &S : Scopes)
          S.*First -= S.*First > Index;
      }
  };
  Remove(Created, &Scope::FirstCreated);
  Remove(Reused, &Scope::FirstReused);
  for (Scope &S : Scopes) {
    if (S.RootPlace.Before == &MI)
      S.RootPlace = {};
    if (S.Root == &MI) {
      S.OldRoot->Tags = MI.getTags();
      S.RootPlace = At;
      S.Root = nullptr;
    }
  }
}

/// It leaves no work for a heir. Register allocation erases such copies by the
/// thousand, beside code that it has just made.
static bool doesNothing(const MachineInstr &MI) {
  return MI.isMetaInstruction() ||
         (MI.getNumOperands() == 2 && MI.isIdentityCopy());
}

void MachineTagTracker::deleting(MachineInstr &MI) {
  Place At = &MI == LastRemoved ? LastPlace : Place();
  bool IsRoot = false;
  for (const Scope &S : Scopes)
    IsRoot |= S.Root == &MI;
  bool IsScratch = isOpen(MI) && !standsForCode(MI.getTags());
  bool IsExplained = (!HandedOver.empty() && HandedOver.erase(&MI)) || IsRoot ||
                     IsScratch || Selecting || !isCarrier(MI);
  forget(MI, At);
  if (Guard)
    Guard->deleting(MI);
  bool IsBlockGone = At.MBB && At.MBB->getNumber() < 0;
  if (!IsExplained && !IsBlockGone && !doesNothing(MI))
    IsExplained = Scopes.empty() ? erasedInPass(MI, At) : erasedInScope(MI);
  if (!IsExplained && !MI.getTags().empty()) {
    ++NumUnexplained;
    LLVM_DEBUG(
        dbgs() << "carry: no heir yet for "
               << MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode())
               << '\n');
  }
  if (Auditor)
    Auditor->erased(MI, At.MBB, IsExplained);
}

void MachineTagTracker::deleting(MachineBasicBlock &MBB) {
  Branches.forget(MBB);
  if (Guard)
    Guard->deleting(MBB);
  if (LastPlace.MBB == &MBB)
    LastRemoved = nullptr;
}

void MachineTagTracker::dropRecords() {
  settleGap();
  if (std::exchange(HasCreated, false))
    Epoch += uint16_t(Standing::Old);
  // When the count wraps, the states of long ago would look new again.
  if (!Epoch) {
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB.instrs())
        MI.Tags.setState(0);
    Epoch = uint16_t(Standing::Old);
  }
  HasRecords = false;
  // A pass may run another inside a scope.
  if (Scopes.empty())
    Footprints.Reset();
  HandedOver.clear();
  Branches.endPass();
  Recent.clear();
  LastReplaced = nullptr;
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
