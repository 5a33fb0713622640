//===- MachineInstrTags.cpp - The tags of a MachineInstr ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MachineTagTracker.h"
#include "llvm/CodeGen/MachineTagHooks.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/TagMetadata.h"

using namespace llvm;
using namespace llvm::carry;

static MachineTagTracker *trackerOf(const MachineInstr &MI) {
  const MachineBasicBlock *MBB = MI.getParent();
  return MBB ? MBB->getParent()->getTagTracker() : nullptr;
}

/// The set for tags that enter at \p MI, and not in the IR.
static TagSet enter(MachineTagTracker &Tracker, const MachineInstr &MI,
                    ArrayRef<CarriedTag> Tags) {
  Context &C = Context::get(Tracker.MF.getFunction().getContext());
  SmallVector<const Attachment *, 4> Members;
  for (const CarriedTag &Tag : Tags)
    forEachMember(Tag.Node, [&](MDNode *Node, MDNode *) {
      auto *Name = MDString::get(Node->getContext(), Tag.Kind);
      Origin *From = Tracker.Auditor
                         ? Tracker.Auditor->enter(MI, {Name->getString(), Node})
                         : nullptr;
      Members.push_back(C.attach(Tracker.Kinds, Tag.Kind, Node, From));
    });
  Role R = isAccess(MI)              ? Role::Access
           : MI.getDesc().isReturn() ? Role::Return
                                     : Role::Computation;
  return C.makeSet(Members, R, R == Role::Access && Tracker.HasClaims);
}

void MachineInstr::setTags(TagSet NewTags) {
  if (MachineTagTracker *Tracker = trackerOf(*this)) {
    Tracker->seal(*this);
    if (Tracker->Auditor)
      Tracker->Auditor->overwriting(*this, NewTags);
  }
  // An access keeps its vote, even with no tags.
  if (votes(getTags()) && !votes(NewTags))
    NewTags =
        unionOf(recast(NewTags, Role::Access),
                getTags().getStorage()->Owner->makeSet({}, Role::Access, true));
  Tags.set(NewTags);
}

void MachineInstr::addTag(StringRef Kind, MDNode *Node) {
  assert(getParent() && "The instruction is in no function");
  MachineTagTracker &Tracker = MachineTagTracker::getOrCreate(*getMF());
  Tags.set(unionOf(getTags(), enter(Tracker, *this, CarriedTag{Kind, Node})));
}

void MachineInstr::addTags(TagSet More) {
  if (votes(More) && !isAccess(*this))
    More = abstaining(More);
  Tags.set(getTags().getStorage() ? getTags().fusedWith(More) : More);
}

void MachineInstr::mergeTags(const MachineInstr &Equal) {
  Tags.set(getTags().mergedWith(Equal.getTags()));
  if (MachineTagTracker *Tracker = trackerOf(Equal)) {
    Tracker->handedOver(Equal);
    if (Tracker != trackerOf(*this))
      note(Equal.getTags(), Fate::Outlined);
  }
}

void MachineInstr::dropTags(StringRef Kind, const MDNode *Node) {
  setTags(getTags().without(Kind, Node));
}

void carry::parsed(MachineFunction &MF, MachineInstr &MI,
                   ArrayRef<CarriedTag> Tags) {
  // With no tags, only an access that stands for one in the IR has a vote.
  bool MayVote = MI.getDesc().isCall() ||
                 any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
                   return !MMO->getPseudoValue();
                 });
  if (!Tags.empty() || (MF.getTagTracker() && MayVote))
    MachineTagTracker::store(
        MI, enter(MachineTagTracker::getOrCreate(MF), MI, Tags));
  if (MachineTagTracker *Tracker = MF.getTagTracker()) {
    Tracker->seal(MI);
    if (Audit *A = Context::get(MF.getFunction().getContext()).getAudit())
      A->markMachineCode(MF.getFunction());
  }
}

void carry::numberTagNodes(const MachineFunction &MF,
                           AbstractSlotTrackerStorage &Slots) {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (!MI.getTags().empty())
        for (const CarriedTag &Tag : MI.getTags().tags())
          Slots.createMetadataSlot(Tag.Node);
}
