//===- MachineTagAudit.cpp - The audit of machine passes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MachineTagAudit.h"
#include "Core/Storage/MachineRoles.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;
using namespace llvm::carry;

static bool hasEffect(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return Desc.mayStore() || Desc.isCall() || Desc.isTerminator() ||
         Desc.hasUnmodeledSideEffects() ||
         any_of(MI.memoperands(),
                [](MachineMemOperand *MMO) { return !MMO->isUnordered(); });
}

/// Such an instruction only moves a value or marks a place.
static bool isBookkeeping(const MachineInstr &MI, const TargetInstrInfo &TII) {
  return MI.isTransient() || MI.isBundle() || TII.isFrameInstr(MI) ||
         TII.isCopyInstr(MI) ||
         isPreISelGenericOptimizationHint(MI.getOpcode()) ||
         MI.getOpcode() == TargetOpcode::G_CONSTANT_FOLD_BARRIER ||
         MI.getOpcode() == TargetOpcode::G_INVOKE_REGION_START;
}

static void recordBlock(const MachineBasicBlock &MBB, DeadCodeProof &Proof) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  SmallDenseMap<MCRegUnit, const MachineInstr *, 32> LastDefs;
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.isDebugInstr())
      continue;
    for (const MachineOperand &MO : MI.all_uses())
      if (MO.getReg().isVirtual() && !MO.isUndef())
        for (const MachineInstr &Def : MRI.def_instructions(MO.getReg()))
          Proof.addUse(&MI, &Def);
      else if (MO.getReg().isPhysical() && !MO.isUndef())
        for (MCRegUnit Unit : TRI.regunits(MO.getReg()))
          Proof.addUse(&MI, LastDefs.lookup(Unit));
    for (const MachineOperand &MO : MI.all_defs())
      if (MO.getReg().isPhysical())
        for (MCRegUnit Unit : TRI.regunits(MO.getReg()))
          LastDefs[Unit] = MO.isDead() ? nullptr : &MI;
  }
  for (const MachineBasicBlock *Successor : MBB.successors())
    for (const auto &LiveIn : Successor->liveins_dbg())
      for (MCRegUnit Unit : TRI.regunits(LiveIn.PhysReg))
        Proof.addEscape(LastDefs.lookup(Unit));
}

void MachineTagAudit::recordDataFlow() {
  Proof = {};
  Reachable.clear();
  HasDataFlow = true;
  if (MF.empty())
    return;
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  for (const MachineBasicBlock *MBB : depth_first(&MF))
    Reachable.insert(MBB);
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      Proof.addInstruction(&MI, hasEffect(MI) && !isBookkeeping(MI, TII));
  for (const MachineBasicBlock &MBB : MF)
    recordBlock(MBB, Proof);
}

void MachineTagAudit::trace(StringRef Pass) {
  TagTrace::Holders Now;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      for (const Attachment *A : attachmentsOf(MI.getTags())) {
        if (!TheAudit.Trace.follows(A->Origin))
          continue;
        std::string Text;
        raw_string_ostream OS(Text);
        MI.print(OS, /*IsStandalone=*/false, /*SkipOpers=*/false,
                 /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
        StringRef Bare = StringRef(Text).split(" tags(").first.rtrim(',');
        Now[A->Origin].push_back({{&MI, &MBB, MI.getOpcode()}, Bare.str()});
      }
  TheAudit.Trace.update(MF.getName(), Pass, std::move(Now));
}

void MachineTagAudit::checkpoint(StringRef Pass) {
  Proof.conclude();
  Proof = {};
  HasDataFlow = IsStale = false;
  // A pass may make the machine function before the selector fills it.
  if (MF.empty() && !TheAudit.isMachineCode(MF.getFunction()))
    return;
  Census Now;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      Now.add(MI.getTags(), isAccess(MI));
  if (!TheAudit.Trace.empty())
    trace(Pass);
  TheAudit.checkpoint(MF.getFunction(), std::move(Now), Pass);
  TheAudit.markMachineCode(MF.getFunction());
}

void MachineTagAudit::beginPass() {
  if (IsStale)
    checkpoint("a module pass");
  if (!HasDataFlow)
    recordDataFlow();
}

void MachineTagAudit::endPass(StringRef Name, bool Changed) {
  if (Changed || IsStale)
    checkpoint(Name);
}

void MachineTagAudit::erased(const MachineInstr &MI,
                             const MachineBasicBlock *MBB, bool IsExplained) {
  IsStale = true;
  TagSet Tags = MI.getTags();
  bool IsUnreachable =
      MBB && (MBB->getNumber() < 0 || !Reachable.contains(MBB) ||
              (MBB->pred_empty() && MBB != &MF.front()));
  if (IsExplained) {
    Proof.explained(&MI);
  } else if (IsUnreachable) {
    note(Tags, Fate::Unreachable);
    Proof.explained(&MI);
  } else if (isBookkeeping(MI, *MF.getSubtarget().getInstrInfo())) {
    note(Tags, Fate::FoldedAway);
    Proof.unexplained(&MI, TagSet());
  } else if (!hasEffect(MI) && MI.allDefsAreDead()) {
    note(Tags, Fate::Dead);
    Proof.explained(&MI);
  } else {
    Proof.unexplained(&MI, Tags);
  }
}

void MachineTagAudit::overwriting(const MachineInstr &MI, TagSet New) {
  IsStale = true;
  SmallDenseSet<OriginID, 8> Kept;
  AttachmentWalk().visit(New,
                         [&](const Attachment &A) { Kept.insert(A.Origin); });
  AttachmentWalk().visit(MI.getTags(), [&](const Attachment &A) {
    if (Origin *O = TheAudit.find(A.Origin); O && !Kept.contains(O->ID))
      O->note(Fate::Lost);
  });
}

OriginID MachineTagAudit::enter(const MachineInstr &MI, CarriedTag Tag) {
  IsStale = true;
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  const Function &F = MF.getFunction();
  if (!Slots) {
    Slots.emplace(F.getParent(), /*ShouldInitializeAllMetadata=*/false);
    Slots->incorporateFunction(F);
  }
  // The MIR parser calls before MI is in a block, where registers have no name.
  std::string Text = TII.getName(MI.getOpcode()).str();
  raw_string_ostream OS(Text);
  SmallVector<StringRef, 0> SyncScopes;
  for (const MachineMemOperand *MMO : MI.memoperands())
    MMO->print(OS << " :: ", *Slots, SyncScopes, F.getContext(),
               &MF.getFrameInfo(), &TII);
  return TheAudit.addOrigin(F, Text, MI.getDebugLoc(), Tag).ID;
}
