//===- MachineFusion.cpp - Several instructions become one ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/MachineFusion.h"
#include "MachineTagTracker.h"

using namespace llvm;
using namespace llvm::carry;

TagSet carry::fusedTags(ArrayRef<const MachineInstr *> Parts) {
  TagSet Tags;
  bool HasForeignAccess = false;
  for (const MachineInstr *Part : make_filter_range(Parts, llvm::identity())) {
    Tags = Tags.fusedWith(Part->getTags());
    HasForeignAccess |= isAccess(*Part) && !votes(Part->getTags());
  }
  // Such as a spill, which has no vote since it stands for no access in the IR.
  if (HasForeignAccess && votes(Tags) && hasClaims(Tags))
    return Tags.fusedWith(objection(bagOf(Tags).store()));
  return Tags;
}

FusionScope::FusionScope(ArrayRef<const MachineInstr *> Parts, Hook H)
    : MachineTagScope(*const_cast<MachineFunction *>(Parts.front()->getMF()),
                      fusedTags(Parts), H) {}

void carry::absorb(MachineInstr &Whole, ArrayRef<const MachineInstr *> Parts) {
  MachineTagTracker *Tracker = Whole.getMF()->getTagTracker();
  if (!Tracker)
    return;
  Whole.addTags(fusedTags(Parts));
  for (const MachineInstr *Part : Parts)
    Tracker->handedOver(*Part);
}

void carry::redundant(const MachineInstr &MI) {
  if (MachineTagTracker *Tracker = MI.getMF()->getTagTracker()) {
    note(MI.getTags(), Fate::FoldedAway);
    Tracker->handedOver(MI);
  }
}

void carry::predicated(const MachineInstr &MI) {
  MachineTagTracker *Tracker = MI.getMF()->getTagTracker();
  if (Tracker && Tracker->Guard)
    Tracker->Guard->predicated(MI);
}

template <typename Range>
static void mergeFirst(unsigned Count, Range &&Kept, Range &&Equal) {
  auto IsCode = [](const MachineInstr &MI) { return !MI.isDebugInstr(); };
  for (auto [Own, Other] :
       zip(make_filter_range(Kept, IsCode), make_filter_range(Equal, IsCode))) {
    if (!Count--)
      return;
    Own.mergeTags(Other);
  }
}

void carry::mergeEnds(MachineBasicBlock &First, MachineBasicBlock &Second,
                      unsigned AtStart, unsigned AtEnd) {
  if (!First.getParent()->getTagTracker())
    return;
  auto BackFromBranches = [](MachineBasicBlock &MBB) {
    auto Last = find_if(reverse(MBB), [](const MachineInstr &MI) {
      return !MI.isBranch() && !MI.isDebugInstr();
    });
    return make_range(Last, MBB.rend());
  };
  mergeFirst(AtStart, First, Second);
  mergeFirst(AtEnd, BackFromBranches(Second), BackFromBranches(First));
}
