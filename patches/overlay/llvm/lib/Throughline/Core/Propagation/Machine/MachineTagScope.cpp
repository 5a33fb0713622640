//===- MachineTagScope.cpp - Keeping tags in a pass -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/MachineTagScope.h"
#include "MachineTagTracker.h"

using namespace llvm;
using namespace llvm::carry;

void MachineTagScope::begin(MachineFunction &MF, TagSet Tags) {
  if (!Tags.getStorage() && !MF.getTagTracker()->needsEmptyScope())
    return;
  Tracker = &MachineTagTracker::getOrCreate(MF);
  Tracker->beginStampScope(Tags);
}
void MachineTagScope::end() { Tracker->endScope(); }

void MachineRewriteScope::begin(MachineInstr *Root) {
  Tracker->deferRewriteScope(Root);
}
void MachineRewriteScope::end() { Tracker->endDeferredScope(); }

void MachineTagTracker::beginStampScope(TagSet Tags) {
  inScope().settleGap();
  Scopes.push_back({Tags, unsigned(Created.size()), unsigned(Reused.size()),
                    unsigned(Parts.size())});
}

void MachineTagTracker::deferGuardedScope(MachineInstr *Root) {
  explained(*Root);
  DeferredRoot = Root;
}

void MachineTagTracker::beginRewriteScope(MachineInstr *Root) {
  beginStampScope(TagSet());
  Scope &S = Scopes.back();
  S.Stamp.reset();
  S.Root = Root;
  S.OldRoot = Root ? &footprintOf(*Root) : nullptr;
}

bool MachineTagTracker::erasedInScope(MachineInstr &MI) {
  const Footprint &Old = footprintOf(MI);
  Heirs Found;
  addHeirsByDef(Old, Found);
  bequeath(Old, Found);
  if (Scopes.back().Stamp)
    return !Found.empty();
  Parts.push_back({Old, !Found.empty()});
  return true;
}

/// A compare that was erased with no replacement lives on in the instruction
/// whose flags are now read instead.
bool MachineTagTracker::foldCompare(const Footprint &Compare, const Place &At) {
  if (!Compare.IsCompare || !At.MBB)
    return false;
  SmallPtrSet<MachineBasicBlock *, 4> Seen;
  MachineInstr *MI = At.Before;
  for (MachineBasicBlock *MBB = At.MBB; Seen.insert(MBB).second;) {
    for (; MI; MI = MI->getPrevNode())
      if (Compare.sharesDef(*MI)) {
        bool IsEqual = MI->isCompare() && !MI->getNumExplicitDefs();
        store(*MI, IsEqual ? MI->getTags().mergedWith(Compare.Tags)
                           : MI->getTags().fusedWith(Compare.Tags));
        return true;
      }
    if (MBB->pred_size() != 1)
      break;
    MBB = *MBB->pred_begin();
    MI = MBB->empty() ? nullptr : &MBB->instr_back();
  }
  return false;
}

void MachineTagTracker::endScope() {
  assert(!Scopes.empty() && !DeferredRoot && "Scopes must nest");
  const Scope &S = Scopes.back();
  TagSet Tags = S.Stamp     ? *S.Stamp
                : S.Root    ? S.Root->getTags()
                : S.OldRoot ? S.OldRoot->Tags
                            : TagSet();
  for (size_t Index = S.FirstReused; Index != Reused.size(); ++Index)
    store(*Reused[Index],
          Reused[Index]->getTags().mergedWith(abstaining(Tags)));
  if (!S.Stamp)
    endRewriteScope(S, Tags);
  if (Auditor && S.Stamp && Created.size() == S.FirstCreated &&
      Reused.size() == S.FirstReused)
    note(Tags, Fate::FoldedAway);
  Created.truncate(S.FirstCreated);
  Reused.truncate(S.FirstReused);
  Parts.truncate(S.FirstPart);
  Scopes.pop_back();
}

void MachineTagTracker::endRewriteScope(const Scope &S, TagSet Tags) {
  ArrayRef<ErasedPart> Erased = ArrayRef(Parts).drop_front(S.FirstPart);
  SmallVector<MachineInstr *, 4> Results;
  for (MachineInstr *MI : createdInScope()) {
    bool IsOpen = isOpen(*MI);
    if (!MI->getParent() || standingOf(*MI) == Standing::Sealed ||
        !(IsOpen || (S.OldRoot && S.OldRoot->sharesDef(*MI))))
      continue;
    Results.push_back(MI);
    give(*MI, Tags);
    for (const ErasedPart &Part : Erased)
      if (!Part.HasHeirs || (IsOpen && !isAccess(*MI)))
        give(*MI, Part.HasHeirs ? workOf(Part.Old.Tags)
                                : Part.Old.tagsAsPartOf(*MI));
  }
  if (S.Root && S.Root->getParent()) {
    Results.push_back(S.Root);
    explained(*S.Root);
    for (const ErasedPart &Part : Erased)
      if (!Part.HasHeirs && Part.Old.isFoldedInto(*S.OldRoot, S.Root))
        give(*S.Root, Part.Old.tagsAsPartOf(*S.Root));
  }
  if (S.OldRoot)
    findFoldedParts(*S.OldRoot, Results,
                    [&](MachineInstr &MI, TagSet Part) { give(MI, Part); });

  if (Results.empty() && !(S.OldRoot && foldCompare(*S.OldRoot, S.RootPlace)))
    note(Tags, Fate::FoldedAway);
  for (const ErasedPart &Part : Erased)
    if (!Part.HasHeirs)
      note(Part.Old.Tags, Fate::FoldedAway);
}
