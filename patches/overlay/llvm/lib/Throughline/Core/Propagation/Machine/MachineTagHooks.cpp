//===- MachineTagHooks.cpp - Tag hooks in MIR -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/MachineTagHooks.h"
#include "Core/Propagation/ReviewedPasses.h"
#include "MachineTagTracker.h"
#include "MovedValues.h"
#include "NewManagerPasses.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::carry;

#define DEBUG_TYPE "carry-machine"

STATISTIC(NumUntracked, "Number of functions that were selected with no tag");

void carry::startTracking(MachineFunction &MF) {
  // A selector that fails has the function cleared and begun again.
  MachineTagTracker::drop(MF);
  const Module *M = MF.getFunction().getParent();
  if (M && !KindTable::of(*M)->empty())
    MachineTagTracker::getOrCreate(MF);
}

void carry::created(MachineTagTracker &Tracker, MachineInstr &MI) {
  Tracker.created(MI);
}

void carry::inserting(MachineFunction &MF, MachineInstr &MI) {
  if (MachineTagTracker *Tracker = MF.getTagTracker())
    Tracker->inserting(MI);
  else if (MI.getTags().getStorage())
    MachineTagTracker::getOrCreate(MF);
}

void carry::removing(MachineTagTracker &Tracker, MachineInstr &MI) {
  Tracker.inScope().removing(MI);
}

void carry::deleting(MachineTagTracker &Tracker, MachineInstr &MI) {
  Tracker.inScope().deleting(MI);
}

void carry::deleting(MachineTagTracker &Tracker, MachineBasicBlock &MBB) {
  Tracker.deleting(MBB);
}

void carry::beginPass(MachineTagTracker &Tracker) {
  // The outliner is no machine pass. It merges the tags of what it moves.
  if (Tracker.Guard && (!Tracker.Guard->hasNotes() || Tracker.hasRecords()))
    Tracker.Guard->note();
  Tracker.endRewrite();
  if (Tracker.Reasons)
    Tracker.Reasons->fillGaps(Tracker.MF, "a module pass");
  if (Tracker.Values && Tracker.MF.getProperties().hasNoVRegs()) {
    tagMovedValues(Tracker.MF, *Tracker.Values);
    Tracker.Values.reset();
  }
  if (Tracker.Auditor)
    Tracker.Auditor->beginPass();
}

static bool hasNothingToTrack(const MachineTagTracker &Tracker) {
  if (Tracker.Auditor || Tracker.seesUntagged() ||
      !Tracker.Selecting->Tags.empty())
    return false;
  // A target may have made tags of its own.
  for (const MachineBasicBlock &MBB : Tracker.MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (MI.getTags().getStorage())
        return false;
  return true;
}

static void endPass(MachineTagTracker &Tracker, StringRef Name, bool Changed,
                    bool IsReviewed) {
  // Not every selector says that it changed the function.
  bool HasSelected = Tracker.Selecting.has_value();
  if (HasSelected && hasNothingToTrack(Tracker)) {
    ++NumUntracked;
    return MachineTagTracker::drop(Tracker.MF);
  }
  Changed |= HasSelected;
  Tracker.endRewrite();
  if (Tracker.Reasons)
    Tracker.Reasons->fillGaps(Tracker.MF, Name);
  if (Tracker.Guard && (HasSelected || !Tracker.Guard->hasNotes()))
    Tracker.Guard->note();
  else if (Tracker.Guard)
    Changed |= Tracker.Guard->judge(IsReviewed);
  if (Tracker.Auditor)
    Tracker.Auditor->endPass(Name, Changed);
}

void carry::endPass(MachineTagTracker &Tracker, const Pass &P, bool Changed) {
  ::endPass(Tracker, P.getPassName(), Changed,
            Tracker.Guard && reviewOf(P).KeepsClaims);
}

void carry::endPass(MachineTagTracker &Tracker, StringRef Name) {
  ::endPass(Tracker, Name, /*Changed=*/true, /*IsReviewed=*/false);
}

void carry::folded(MachineInstr &Folded, const MachineInstr &MI,
                   const MachineInstr *Load) {
  MachineTagTracker *Tracker = MI.getMF()->getTagTracker();
  if (!Tracker)
    return;
  Tracker->seal(Folded);
  Tracker->explained(Folded);
  // A copy that is folded with a stack slot is a spill or a reload.
  if (!Load && MI.isCopyLike()) {
    if (Tracker->Reasons)
      MachineTagTracker::store(
          Folded,
          Tracker->Reasons->setOf(Folded.mayStore() ? "spill" : "reload"));
    return;
  }
  if (Load && loadsConstant(*Load)) {
    note(Load->getTags(), Fate::FoldedAway);
    Load = nullptr;
  }
  TagSet Tags = MI.getTags();
  MachineTagTracker::store(Folded,
                           Load ? Tags.fusedWith(Load->getTags()) : Tags);
}

void carry::mergeSequence(MachineBasicBlock::iterator Kept,
                          MachineBasicBlock::iterator Equal,
                          MachineBasicBlock::iterator End) {
  if (Equal == End || !Equal->getMF()->getTagTracker())
    return;
  for (MachineInstr &MI : make_range(Equal, End)) {
    if (MI.isMetaInstruction())
      continue;
    while (Kept->isMetaInstruction())
      ++Kept;
    auto Member = Kept++.getInstrIterator();
    for (MachineInstr &EqualMember :
         make_range(MI.getIterator(), getBundleEnd(MI.getIterator())))
      Member++->mergeTags(EqualMember);
  }
}

TagSet carry::tagsOfRange(MachineBasicBlock::instr_iterator First,
                          MachineBasicBlock::instr_iterator End) {
  TagSet Tags;
  for (const MachineInstr &MI : make_range(First, End))
    Tags = Tags.fusedWith(MI.getTags());
  return Tags;
}

void carry::mergeIntoReachingDefs(MachineInstr &MI) {
  if (!MI.getMF()->getTagTracker())
    return;
  const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
  Register Reg = MI.getOperand(0).getReg();
  SmallPtrSet<MachineBasicBlock *, 8> Seen;
  SmallVector<std::pair<MachineBasicBlock *, MachineBasicBlock::iterator>, 8>
      Pending = {{MI.getParent(), MI}};
  while (!Pending.empty()) {
    auto [MBB, End] = Pending.pop_back_val();
    auto Earlier = reverse(make_range(MBB->begin(), End));
    auto Def = find_if(Earlier, [&](MachineInstr &Other) {
      return Other.modifiesRegister(Reg, TRI);
    });
    if (Def != Earlier.end()) {
      Def->mergeTags(MI);
      continue;
    }
    for (MachineBasicBlock *Predecessor : MBB->predecessors())
      if (Seen.insert(Predecessor).second)
        Pending.push_back({Predecessor, Predecessor->end()});
  }
}
