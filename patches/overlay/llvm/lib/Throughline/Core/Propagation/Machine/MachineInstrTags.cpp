//===- MachineInstrTags.cpp - The tags of a MachineInstr ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/TagMetadata.h"
#include "MachineTagTracker.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Throughline/Core/MIRTagParser.h"
#include "llvm/Throughline/Core/MachineTagHooks.h"

using namespace llvm;
using namespace llvm::carry;

static MachineTagTracker *trackerOf(const MachineInstr &MI) {
  const MachineBasicBlock *MBB = MI.getParent();
  return MBB ? MBB->getParent()->getTagTracker() : nullptr;
}

/// The same, for \p MI as it gets \p Tags, which may be its function's first.
static MachineTagTracker *trackerFor(MachineInstr &MI, TagSet Tags) {
  return MI.getParent() && Tags.getStorage()
             ? &MachineTagTracker::getOrCreate(*MI.getMF())
             : trackerOf(MI);
}

/// The set for tags that enter at \p MI, and not in the IR.
static TagSet enter(MachineTagTracker &Tracker, const MachineInstr &MI,
                    ArrayRef<CarriedTag> Tags, bool KeepsReason = false) {
  const Module &M = *Tracker.MF.getFunction().getParent();
  SmallVector<Entering, 4> Members;
  for (const CarriedTag &Tag : Tags) {
    const KindInfo &Kind = Tracker.Kinds->findOrMake(M, Tag.Kind);
    forEachMember(Tag.Node, [&](MDNode *Node, MDNode *) {
      Members.push_back({&Kind, Node,
                         Tracker.Auditor && !Kind.isReason()
                             ? Tracker.Auditor->enter(MI, {Kind.Name, Node})
                             : 0});
    });
  }
  Store &In = Context::get(M.getContext()).Lasting;
  auto IsReason = [](const Entering &Tag) { return Tag.Kind->isReason(); };
  Bag Reason;
  for (const Entering &Tag : make_filter_range(Members, IsReason))
    Reason = unite(Reason, In.attach(*Tag.Kind, Tag.Node, 0, In.takePlaces(1)));
  erase_if(Members, IsReason);
  SetParts Parts = partsOf(makeSet(In, Members, roleOf(MI),
                                   isAccess(MI) && Tracker.Kinds->hasClaims()));
  // A tag does not make it stand for an IR instruction.
  if (Reason || KeepsReason)
    Parts.Beside =
        unite(std::exchange(Parts.Work, {}), std::exchange(Parts.Access, {}));
  Parts.Reason = Reason;
  return makeSet(In, Parts);
}

void MachineInstr::setTags(TagSet NewTags) {
  if (MachineTagTracker *Tracker = trackerFor(*this, NewTags)) {
    Tracker->seal(*this);
    Tracker->explained(*this);
    if (Tracker->Auditor)
      Tracker->Auditor->overwriting(*this, NewTags);
    if (Tracker->Reasons)
      Tracker->Reasons->MayHaveGaps = true;
  }
  // An access keeps its vote, even with no tags.
  if (votes(getTags()) && !votes(NewTags))
    NewTags = unionOf(recast(NewTags, Role::Access),
                      objection(bagOf(getTags()).store()));
  Tags.set(NewTags);
}

void MachineInstr::addTag(StringRef Kind, MDNode *Node) {
  assert(getParent() && "The instruction is in no function");
  MachineTagTracker &Tracker = MachineTagTracker::getOrCreate(*getMF());
  if (const KindInfo *Listed = Tracker.Kinds->find(Kind);
      Listed && Listed->IsClaim)
    Tracker.explained(*this);
  Tags.set(unionOf(getTags(), enter(Tracker, *this, CarriedTag{Kind, Node},
                                    bool(partsOf(getTags()).Reason))));
}

void MachineInstr::addTags(TagSet More) {
  MachineTagTracker::fuse(*this, More);
  if (MachineTagTracker *Tracker = trackerFor(*this, More))
    Tracker->explained(*this);
}

void MachineInstr::mergeTags(const MachineInstr &Equal) {
  MachineTagTracker *Own = trackerFor(*this, Equal.getTags());
  if (Own && Own->Guard)
    Own->Guard->merging(*this);
  Tags.set(getTags().mergedWith(Equal.getTags()));
  if (MachineTagTracker *Tracker = trackerOf(Equal)) {
    Tracker->handedOver(Equal);
    if (Tracker != Own)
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
  TagSet Set;
  if (!Tags.empty() || (MF.getTagTracker() && MayVote))
    Set = enter(MachineTagTracker::getOrCreate(MF), MI, Tags);
  if (MachineTagTracker *Tracker = MF.getTagTracker()) {
    if (Tracker->Reasons && !isExplained(Set) && isCarrier(MI))
      Set = withHiddenTag(MF.getFunction().getContext(), Set, roleOf(MI));
    MachineTagTracker::store(MI, Set);
    Tracker->seal(MI);
    if (Audit *A = Audit::get(MF.getFunction().getContext()))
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
