//===- MachineReasons.cpp - Why code was made -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MachineReasons.h"
#include "Core/Storage/OtherTags.h"
#include "Core/Storage/SetNodes.h"
#include "MachineTagTracker.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineReasonScope.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::carry;

MachineReasons::MachineReasons(const Function &F, const KindTable &Kinds)
    : Kinds(Kinds), Ctx(F.getContext()), In(Context::get(Ctx).Lasting) {}

TagSet MachineReasons::setOf(MDNode *Reason) {
  SetParts Parts;
  Parts.Reason = In.attach(*Kinds.reasons(), Reason, /*Origin=*/0, /*Place=*/0);
  return makeSet(In, Parts);
}

TagSet MachineReasons::setOf(StringRef Reason) {
  TagSet &Set = Sets[Reason];
  if (!Set.getStorage())
    Set = setOf(MDNode::get(Ctx, MDString::get(Ctx, Reason)));
  return Set;
}

TagSet MachineReasons::forNew(const MachineInstr &MI) {
  if (MI.isMetaInstruction())
    return {};
  if (Current.getStorage())
    return Current;
  // Whoever builds one of these asks for no work, but for a move or a constant.
  if (MI.isCopyLike() || MI.isPHI() || MI.isRegSequence() ||
      MI.isInsertSubreg())
    return setOf("copy");
  return isCarrier(MI) ? TagSet() : setOf("constant");
}

TagSet MachineReasons::withReasonOf(const Instruction &I, TagSet Tags) {
  MDNode *Attached = I.getMetadata(Kinds.reasons()->ID), *First = nullptr;
  if (!Attached || I.hasMetadata(NamingKind))
    return Tags;
  forEachMember(Attached, [&](MDNode *Member, MDNode *) {
    First = First ? First : Member;
  });
  if (!First)
    return Tags;
  SetParts Parts = partsOf(Tags);
  Parts.Beside = unite(Parts.Work, Parts.Access);
  Parts.Work = Parts.Access = {};
  Parts.Reason = partsOf(setOf(First)).Reason;
  return makeSet(In, Parts);
}

/// For the passes that only add code.
static StringRef reasonOf(StringRef Pass) {
  return StringSwitch<StringRef>(Pass)
      .Cases({"X86 vzeroupper inserter", "BreakFalseDeps",
              "X86 Atom pad short functions",
              "Falkor HW Prefetch Fix Late Phase"},
             "tuning")
      .Cases({"X86 Indirect Branch Tracking", "X86 Indirect Thunks",
              "X86 speculative load hardening",
              "X86 Speculative Execution Side Effect Suppression",
              "X86 Load Value Injection (LVI) Load Hardening",
              "AArch64 Branch Targets", "AArch64 sls hardening pass",
              "AArch64 speculation hardening pass", "ARM Branch Targets",
              "ARM Indirect Thunks", "ARM sls hardening pass",
              "RISC-V Indirect Branch Tracking", "RISC-V Landing Pad Setup"},
             "hardening")
      .Cases({"X86 PIC Global Base Reg Initialization",
              "Local Dynamic TLS Access Clean-up",
              "Local Stack Slot Allocation"},
             "address")
      .Cases({"X86 insert wait instruction", "X86 avoid trailing call pass",
              "Insert fentry calls", "Insert XRay ops",
              "Implement the 'patchable-function' attribute"},
             "inserted")
      .Case("X86 FP Stackifier", "register-stack")
      .Cases({"Thumb IT blocks insertion pass", "MVE VPT block insertion pass"},
             "predication")
      .Cases({"Machine SME ABI pass", "RISC-V Insert Read/Write CSR Pass",
              "RISC-V Insert VSETVLI pass", "RISC-V Insert Write VXRM Pass"},
             "mode")
      .Cases({"ARM fix for Cortex-A57 AES Erratum 1742098",
              "Workaround A53 erratum 835769 pass"},
             "erratum")
      .Case("Init Undef Pass", "constant")
      .Default("unknown");
}

void MachineReasons::fillGaps(MachineFunction &MF, StringRef Pass) {
  if (!std::exchange(MayHaveGaps, false))
    return;
  TagSet Left;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs()) {
      if (isExplained(MI.getTags()) || MI.isMetaInstruction())
        continue;
      if (!Left.getStorage())
        Left = setOf(MDNode::get(Ctx, {MDString::get(Ctx, reasonOf(Pass)),
                                       MDString::get(Ctx, Pass)}));
      MachineTagTracker::store(MI, unionOf(MI.getTags(), Left));
    }
}

TagSet carry::withHiddenTag(LLVMContext &Ctx, TagSet Tags, Role R) {
  Context &C = Context::get(Ctx);
  Entering Hidden = {&C.intern({StringRef(), ~0u}, 0), MDNode::get(Ctx, {})};
  return unionOf(Tags, makeSet(C.Lasting, Hidden, R, /*Votes=*/false));
}

void MachineReasonScope::begin(StringRef Reason) {
  if (std::optional<MachineReasons> &Reasons = Tracker->Reasons)
    Outer = std::exchange(Reasons->Current, Reasons->setOf(Reason));
  else
    Tracker = nullptr;
}

void MachineReasonScope::end() { Tracker->Reasons->Current = Outer; }
