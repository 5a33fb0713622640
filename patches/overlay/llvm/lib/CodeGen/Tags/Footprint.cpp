//===- Footprint.cpp - What an erased instruction did ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Footprint.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/IR/FoldedParts.h"

using namespace llvm;
using namespace llvm::carry;

// The instruction may be half built or out of its block, so these ask only
// its description.
static unsigned memoryUseOf(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return (Desc.mayLoad() ? Loads : NoMemory) |
         (Desc.mayStore() ? Stores : NoMemory);
}

static unsigned effectsOf(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return memoryUseOf(MI) | Desc.isCall() << 2 | Desc.isReturn() << 3 |
         Desc.isBranch() << 4 | Desc.hasUnmodeledSideEffects() << 5;
}

bool carry::isAccess(const MachineInstr &MI) {
  return memoryUseOf(MI) || MI.getDesc().isCall() || MI.isInlineAsm();
}

bool carry::isCarrier(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case TargetOpcode::G_CONSTANT:
  case TargetOpcode::G_FCONSTANT:
  case TargetOpcode::G_IMPLICIT_DEF:
    return false;
  default:
    return !MI.isDebugInstr() && !MI.isPosition();
  }
}

bool carry::isFrameCode(const MachineInstr &MI) {
  if (MI.getDesc().isCall() || MI.getDesc().isTerminator())
    return false;
  if (MI.getFlag(MachineInstr::FrameSetup) ||
      MI.getFlag(MachineInstr::FrameDestroy))
    return true;
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  int Slot;
  return (TII.isLoadFromStackSlot(MI, Slot) ||
          TII.isStoreToStackSlot(MI, Slot)) &&
         MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(Slot);
}

/// Leaves out registers that say nothing about an instruction's work: flags
/// that it clobbers, undefined inputs.
static bool isTelling(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg() &&
         (MO.isDef() ? !(MO.isImplicit() && MO.isDead()) : !MO.isUndef());
}

static bool touches(const MachineInstr &MI, ArrayRef<Register> Registers,
                    bool AsDef) {
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  return any_of(MI.operands(), [&](const MachineOperand &MO) {
    return isTelling(MO) && MO.isDef() == AsDef &&
           any_of(Registers,
                  [&](Register R) { return TRI.regsOverlap(R, MO.getReg()); });
  });
}

Footprint::Footprint(const MachineInstr &MI)
    : Tags(MI.getTags()), Effects(effectsOf(MI)), MemoryUse(memoryUseOf(MI)),
      IsCopy(MI.isCopyLike()), IsCompare(MI.getDesc().isCompare()),
      Memory(MI.memoperands()) {
  for (const MachineOperand &MO : MI.operands())
    if (isTelling(MO) && MO.isDef())
      Defs.push_back(MO.getReg());
    else if (isTelling(MO) && !MI.isPHI())
      Uses.push_back(MO.getReg());
}

bool Footprint::sharesDef(const MachineInstr &MI) const {
  return touches(MI, Defs, /*AsDef=*/true);
}

bool Footprint::sharesMemory(const MachineInstr &MI) const {
  return any_of(MI.memoperands(), [&](const MachineMemOperand *MMO) {
    return is_contained(Memory, MMO);
  });
}

Likeness Footprint::likeness(const MachineInstr &MI) const {
  // Register allocation makes and erases unrelated copies side by side.
  if (IsCopy && MI.isCopyLike())
    return Likeness::None;
  if (sharesDef(MI) || sharesMemory(MI))
    return Likeness::SameResult;
  if (Effects & effectsOf(MI))
    return Likeness::SameEffect;
  if (!IsCopy && !MI.isCopyLike() && touches(MI, Uses, /*AsDef=*/false))
    return Likeness::SameInput;
  return Likeness::None;
}

bool Footprint::isFoldedInto(const Footprint &User,
                             ArrayRef<MachineInstr *> Heirs) const {
  return any_of(Defs, [&](Register Def) {
    return is_contained(User.Uses, Def) &&
           (none_of(Heirs,
                    [&](MachineInstr *H) { return touches(*H, Def, false); }) ||
            any_of(Heirs, [&](MachineInstr *H) {
              return touches(*H, Uses, /*AsDef=*/false);
            }));
  });
}

TagSet Footprint::tagsAsPartOf(const MachineInstr &Heir) const {
  if (!MemoryUse)
    return workOf(Tags);
  return MemoryUse & memoryUseOf(Heir) ? Tags : TagSet();
}

namespace {

struct MachineGraph {
  using Node = MachineInstr;
  const MachineRegisterInfo &MRI;

  SmallVector<MachineInstr *, 4> defsOf(ArrayRef<Register> Uses) const {
    SmallVector<MachineInstr *, 4> Defs;
    for (Register Use : Uses)
      if (MachineInstr *Def =
              Use.isVirtual() ? MRI.getUniqueVRegDef(Use) : nullptr)
        Defs.push_back(Def);
    return Defs;
  }
  SmallVector<MachineInstr *, 4> inputsOf(MachineInstr *MI) const {
    return defsOf(Footprint(*MI).Uses);
  }
  const void *identityOf(MachineInstr *MI) const { return MI; }
  bool isLiteral(MachineInstr *MI) const { return !isCarrier(*MI); }
  bool isFixed(MachineInstr *) const { return false; }
  bool isOpaque(MachineInstr *MI) const {
    return MI->isPHI() || MI->isCall() || MI->hasUnmodeledSideEffects() ||
           (MI->isCopy() && MI->getOperand(1).getReg().isPhysical());
  }
  bool isShared(MachineInstr *MI) const {
    return any_of(MI->defs(), [&](const MachineOperand &MO) {
      return MO.isReg() && MO.getReg().isVirtual() &&
             !MRI.hasAtMostUserInstrs(MO.getReg(), 1);
    });
  }
  unsigned memoryUseOf(MachineInstr *MI) const { return ::memoryUseOf(*MI); }
  TagSet tagsOf(MachineInstr *MI) const { return MI->getTags(); }
  void absorbed(MachineInstr *) const {}
  void gaveUpAt(MachineInstr *) const {}
};

} // namespace

void carry::findFoldedParts(const Footprint &Old,
                            ArrayRef<MachineInstr *> Heirs,
                            function_ref<void(MachineInstr &, TagSet)> Give) {
  if (Heirs.empty())
    return;
  MachineGraph Graph{Heirs.front()->getMF()->getRegInfo()};
  if (!Graph.MRI.isSSA())
    return;
  // A heir that only copies a value, or defines none, has folded nothing in.
  auto DoesWork = [](MachineInstr *MI) { return !MI->isTransient(); };
  FoldedParts<MachineGraph> Fold(Graph, /*FoldsFixed=*/true);
  if (none_of(Heirs, DoesWork))
    return;
  for (MachineInstr *Heir : Heirs)
    Fold.addResult(Heir, memoryUseOf(*Heir), Graph.inputsOf(Heir));
  for (MachineInstr *Input : Graph.defsOf(Old.Uses))
    Fold.search(Input);
  for (const auto &R : Fold.results())
    if (R.Parts.getStorage())
      Give(*R.N, R.Parts);
}
