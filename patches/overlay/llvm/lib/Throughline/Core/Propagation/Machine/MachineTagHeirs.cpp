//===- MachineTagHeirs.cpp - Finding the replacement ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The rules for passes that build and erase instructions and know nothing of
/// tags.
///
//===----------------------------------------------------------------------===//

#include "MachineTagTracker.h"

using namespace llvm;
using namespace llvm::carry;

/// No rewrite fuses more instructions than this without building one.
static constexpr size_t MostOrphans = 8;
/// Keeps the cost of an erasure constant.
static constexpr size_t MostNeighbours = 256;

bool MachineTagTracker::isOpenHeir(const MachineInstr &MI) const {
  if (standingOf(MI) != Standing::Open || !MI.getParent())
    return false;
  if (isFrameCode(MI))
    setStanding(MI, Standing::FrameCode);
  return standingOf(MI) == Standing::Open;
}

/// The new instructions that define \p Old's virtual registers, and the new
/// ones that feed them.
void MachineTagTracker::addHeirsByDef(const Footprint &Old,
                                      Heirs &Found) const {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  auto DefOf = [&](Register R) {
    return R.isVirtual() && MRI.hasOneDef(R) ? &*MRI.def_instr_begin(R)
                                             : nullptr;
  };
  if (none_of(Old.Defs, [](Register R) { return R.isVirtual(); }))
    return;
  Heirs Backwards;
  for (Register R : Old.Defs) {
    MachineInstr *Def = DefOf(R);
    if (!Def)
      continue;
    bool IsRoot = !Scopes.empty() && Def == Scopes.back().Root;
    bool IsHeir = standingOf(*Def) < Standing::Sealed;
    // Out of SSA form, the allocator's own code defines the same registers.
    if (IsRoot ||
        (IsHeir && (MRI.isSSA() || !(Def->isCopy() || isAccess(*Def)))))
      Backwards.insert(Def);
  }
  for (size_t Next = 0; Next != Backwards.size(); ++Next)
    for (const MachineOperand &MO : Backwards[Next]->all_uses())
      if (MachineInstr *Def = DefOf(MO.getReg());
          Def && isOpenHeir(*Def) && !is_contained(Old.Uses, MO.getReg()))
        Backwards.insert(Def);
  Found.insert(Backwards.rbegin(), Backwards.rend());
}

/// The new instructions on one side of \p At: the side that is more like \p
/// Old.
void MachineTagTracker::addHeirsByPlace(const Footprint &Old, const Place &At,
                                        Heirs &Found) const {
  SmallVector<MachineInstr *, 8> Best;
  Likeness BestLikeness = Likeness::None;
  for (bool IsBefore : {true, false}) {
    SmallVector<MachineInstr *, 8> Run;
    Likeness RunLikeness = Likeness::None;
    for (MachineInstr *MI = IsBefore ? At.Before : At.After;
         continuesRun(MI) && Run.size() != MostNeighbours;
         MI = IsBefore ? MI->getPrevNode() : MI->getNextNode())
      if (isOpen(*MI) && (Old.IsOfFrame || isOpenHeir(*MI)) &&
          Old.mayBecome(*MI)) {
        Run.push_back(MI);
        RunLikeness = std::max(RunLikeness, Old.likeness(*MI));
      }
    if (RunLikeness > BestLikeness) {
      BestLikeness = RunLikeness;
      if (IsBefore)
        Best.assign(Run.rbegin(), Run.rend());
      else
        Best = Run;
    }
  }
  bool HasDef = !Found.empty();
  if (Best.empty() || (HasDef && BestLikeness != Likeness::SameResult))
    return;

  // The run may hold the replacements of other instructions too.
  bool HasAccess =
      any_of(Best, [&](MachineInstr *MI) { return Old.sharesMemory(*MI); });
  for (MachineInstr *MI : Best) {
    bool IsOtherValue = HasDef && any_of(MI->defs(), [](MachineOperand &MO) {
                          return MO.isReg() && MO.getReg().isVirtual();
                        });
    bool IsOtherAccess =
        HasAccess && !MI->memoperands_empty() && !Old.sharesMemory(*MI);
    if (!(IsOtherValue || IsOtherAccess) ||
        Old.likeness(*MI) == Likeness::SameResult)
      Found.insert(MI);
  }
}

/// A fusion erases several instructions after it has built one replacement.
void MachineTagTracker::addHeirsOfLast(const Footprint &Old, const Place &At,
                                       Heirs &Found) const {
  if (!LastReplaced || LastHeirs.empty() || Old.IsCopy)
    return;
  bool IsBeside = LastHeirs.contains(At.Before) || LastHeirs.contains(At.After);
  bool IsPart = At.MBB == LastHeirs.front()->getParent() &&
                !MF.getRegInfo().isSSA() &&
                Old.isFoldedInto(*LastReplaced, LastHeirs.getArrayRef());
  for (MachineInstr *Heir : LastHeirs)
    if (Old.sharesMemory(*Heir) ||
        (IsBeside && (Old.sharesDef(*Heir) || Old.jumpsLike(*Heir))) ||
        (IsPart && !Old.MemoryUse))
      Found.insert(Heir);
}

void MachineTagTracker::bequeath(const Footprint &Old, const Heirs &Found) {
  for (MachineInstr *Heir : Found)
    give(*Heir, Old.Tags);
  findFoldedParts(Old, Found.getArrayRef(),
                  [&](MachineInstr &Heir, TagSet Tags) { give(Heir, Tags); });
}

bool MachineTagTracker::erasedBranch(MachineInstr &Branch, const Place &At) {
  HasRecords = true;
  Branches.erased(*At.MBB, Branch);
  note(Branch.getTags(), Fate::FoldedAway);
  return true;
}

bool MachineTagTracker::erasedInPass(MachineInstr &MI, const Place &At) {
  assert(Scopes.empty() && !Selecting &&
         "Scopes and selectors place their own");
  bool IsBranch = At.MBB && BranchTags::isPlainBranch(MI);
  bool IsBesideNew =
      HasCreated && (continuesRun(At.Before) || continuesRun(At.After));
  if (IsBranch && !IsBesideNew && !LastReplaced && !MI.getDesc().getNumDefs() &&
      MI.memoperands_empty())
    return erasedBranch(MI, At);

  const Footprint &Old = footprintOf(MI);
  Heirs Found;
  if (HasCreated)
    addHeirsByDef(Old, Found);
  if (IsBesideNew)
    addHeirsByPlace(Old, At, Found);
  if (!Old.Memory.empty())
    for (MachineInstr *Candidate : Recent)
      if (isOpen(*Candidate) && Old.sharesMemory(*Candidate) &&
          isOpenHeir(*Candidate))
        Found.insert(Candidate);
  if (Found.empty())
    addHeirsOfLast(Old, At, Found);

  if (Found.empty() && IsBranch)
    return erasedBranch(MI, At);
  if (Found.empty()) {
    addOrphan(Old, At);
    return false;
  }

  bequeath(Old, Found);
  // A fusion may erase the instructions that fed this one first.
  SmallVector<const Footprint *, 4> Fused = {&Old};
  for (const Orphan &Part : reverse(Orphans))
    if (any_of(Fused, [&](const Footprint *User) {
          return Part.Old->isFoldedInto(*User, Found.getArrayRef());
        })) {
      Fused.push_back(Part.Old);
      for (MachineInstr *Heir : Found)
        give(*Heir, Part.Old->tagsAsPartOf(*Heir));
    }
  Orphans.clear();
  Gap = {};
  LastReplaced = &Old;
  LastHeirs = std::move(Found);
  return true;
}

void MachineTagTracker::addOrphan(const Footprint &Old, const Place &At) {
  bool WidensGap =
      At.MBB == Gap.MBB && (At.Before == Gap.Before || At.After == Gap.After);
  for (Orphan &Earlier : Orphans)
    Earlier.IsInGap &= WidensGap;
  if (Orphans.size() == MostOrphans)
    Orphans.erase(Orphans.begin());
  Orphans.push_back({&Old, /*IsInGap=*/true});
  Gap = At;
}

/// Finds the heirs that were built after their originals were erased. It runs
/// late, since an instruction gets its operands only after it is inserted.
void MachineTagTracker::fillGap() {
  HasInserted = false;
  // With no orphans there is no gap either.
  if (Orphans.empty())
    return BuiltNearGap.clear();
  Place Filled;
  for (MachineInstr *MI : BuiltNearGap) {
    auto It = MachineBasicBlock::instr_iterator(MI);
    MachineBasicBlock &MBB = *MI->getParent();
    auto Previous =
        It == MBB.instr_begin() ? It : prev_nodbg(It, MBB.instr_begin());
    bool IsFirst = Previous == It || Previous->isDebugInstr();
    if (IsFirst ? !Gap.Before : &*Previous == Gap.Before)
      Filled.After = MI;
  }

  SmallVector<Heirs, 4> AllFound(Orphans.size());
  for (auto [Erased, Found] : zip(Orphans, AllFound)) {
    addHeirsByDef(*Erased.Old, Found);
    if (Erased.IsInGap)
      addHeirsByPlace(*Erased.Old, Filled, Found);
  }
  for (auto [Erased, Found] : zip(Orphans, AllFound))
    bequeath(*Erased.Old, Found);
  Orphans.clear();
  BuiltNearGap.clear();
  Gap = {};
}
