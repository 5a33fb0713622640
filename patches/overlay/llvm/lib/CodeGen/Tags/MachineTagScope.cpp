//===- MachineTagScope.cpp - Keeping tags in a pass -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/MachineTagScope.h"
#include "MachineTagTracker.h"

using namespace llvm;
using namespace llvm::carry;

void MachineTagScope::begin(TagSet Tags) { Tracker->beginStampScope(Tags); }
void MachineTagScope::end() { Tracker->endScope(); }

void MachineRewriteScope::begin(MachineInstr *Root) {
  Tracker->beginRewriteScope(Root);
}
void MachineRewriteScope::end() { Tracker->endScope(); }

void MachineTagTracker::beginStampScope(TagSet Tags) {
  settleGap();
  Scopes.emplace_back().Stamp = Tags;
}

void MachineTagTracker::beginRewriteScope(MachineInstr *Root) {
  settleGap();
  Scope &S = Scopes.emplace_back();
  S.Root = Root;
  if (Root)
    S.OldRoot.emplace(*Root);
}

bool MachineTagTracker::erasedInScope(MachineInstr &MI) {
  Footprint Old(MI);
  Heirs Found;
  addHeirsByDef(Old, Found);
  bequeath(Old, Found);
  Scope &S = Scopes.back();
  if (S.Stamp)
    return !Found.empty();
  S.Parts.push_back({std::move(Old), !Found.empty()});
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
        MI->Tags = IsEqual ? MI->Tags.mergedWith(Compare.Tags)
                           : MI->Tags.fusedWith(Compare.Tags);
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
  Scope S = Scopes.pop_back_val();
  TagSet Tags = S.Stamp     ? *S.Stamp
                : S.Root    ? S.Root->Tags
                : S.OldRoot ? S.OldRoot->Tags
                            : TagSet();
  for (MachineInstr *Equal : S.Reused)
    Equal->Tags = Equal->Tags.mergedWith(abstaining(Tags));
  if (S.Stamp) {
    if (S.Created.empty() && S.Reused.empty())
      note(Tags, Fate::FoldedAway);
    return;
  }

  SmallVector<MachineInstr *, 4> Results;
  for (MachineInstr *MI : S.Created) {
    bool IsOpen = is(*MI, Claim::Open);
    if (!MI->getParent() || is(*MI, Claim::Sealed) ||
        !(IsOpen || (S.OldRoot && S.OldRoot->sharesDef(*MI))))
      continue;
    Results.push_back(MI);
    give(*MI, Tags);
    for (const ErasedPart &Part : S.Parts)
      if (!Part.HasHeirs || (IsOpen && !isAccess(*MI)))
        give(*MI, Part.HasHeirs ? workOf(Part.Old.Tags)
                                : Part.Old.tagsAsPartOf(*MI));
  }
  if (S.Root && S.Root->getParent()) {
    Results.push_back(S.Root);
    for (const ErasedPart &Part : S.Parts)
      if (!Part.HasHeirs && Part.Old.isFoldedInto(*S.OldRoot, S.Root))
        give(*S.Root, Part.Old.tagsAsPartOf(*S.Root));
  }
  if (S.OldRoot)
    findFoldedParts(*S.OldRoot, Results,
                    [&](MachineInstr &MI, TagSet Part) { give(MI, Part); });

  if (Results.empty() && !(S.OldRoot && foldCompare(*S.OldRoot, S.RootPlace)))
    note(Tags, Fate::FoldedAway);
  for (const ErasedPart &Part : S.Parts)
    if (!Part.HasHeirs)
      note(Part.Old.Tags, Fate::FoldedAway);
}
