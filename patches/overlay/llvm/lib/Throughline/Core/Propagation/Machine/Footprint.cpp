//===- Footprint.cpp - What an erased instruction did ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Footprint.h"
#include "Core/Audit/TagAudit.h"
#include "Core/Propagation/FoldedParts.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Throughline/Core/ISelTagHooks.h"

using namespace llvm;
using namespace llvm::carry;

// The instruction may be half built or out of its block, so these ask only
// its description.
static unsigned memoryUseOf(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return (Desc.mayLoad() ? Loads : NoMemory) |
         (Desc.mayStore() ? Stores : NoMemory);
}

/// Above the bits of the memory use.
enum Effect : unsigned { Calls = 4, Returns = 8, Branches = 16, DoesMore = 32 };

static unsigned effectsOf(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return memoryUseOf(MI) | Desc.isCall() * Calls | Desc.isReturn() * Returns |
         Desc.isBranch() * Branches | Desc.hasUnmodeledSideEffects() * DoesMore;
}

static bool hasFrameFlag(const MachineInstr &MI) {
  return MI.getFlag(MachineInstr::FrameSetup) ||
         MI.getFlag(MachineInstr::FrameDestroy);
}

bool carry::isFrameCode(const MachineInstr &MI) {
  if (MI.getDesc().isCall() || MI.getDesc().isTerminator())
    return false;
  if (hasFrameFlag(MI))
    return true;
  if (!memoryUseOf(MI))
    return false;
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  int Slot;
  return (TII.isLoadFromStackSlot(MI, Slot) ||
          TII.isStoreToStackSlot(MI, Slot)) &&
         MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(Slot);
}

bool carry::loadsConstant(const MachineInstr &MI) {
  if (!MI.canFoldAsLoad() || !MI.hasOneMemOperand())
    return false;
  const PseudoSourceValue *From = MI.memoperands().front()->getPseudoValue();
  return From && From->isConstantPool() &&
         any_of(MI.operands(), [](const auto &MO) { return MO.isCPI(); });
}

/// Leaves out registers that say nothing about an instruction's work: flags
/// that it clobbers, undefined inputs.
static bool isTelling(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg() &&
         (MO.isDef() ? !(MO.isImplicit() && MO.isDead()) : !MO.isUndef());
}

static bool touches(const MachineInstr &MI, ArrayRef<Register> Registers,
                    bool AsDef) {
  for (const MachineOperand &MO : MI.operands())
    if (isTelling(MO) && MO.isDef() == AsDef)
      for (Register R : Registers)
        if (R == MO.getReg() ||
            (R.isPhysical() &&
             MI.getMF()->getSubtarget().getRegisterInfo()->regsOverlap(
                 R, MO.getReg())))
          return true;
  return false;
}

Footprint &Footprint::of(const MachineInstr &MI, BumpPtrAllocator &Arena) {
  ArrayRef<MachineMemOperand *> Accessed = MI.memoperands();
  size_t NumOperands = MI.getNumOperands();
  auto *Place = static_cast<Footprint *>(Arena.Allocate(
      sizeof(Footprint) + Accessed.size() * sizeof(MachineMemOperand *) +
          2 * NumOperands * sizeof(Register),
      alignof(Footprint)));
  auto *Memory = reinterpret_cast<const MachineMemOperand **>(Place + 1);
  auto *Defs = reinterpret_cast<Register *>(
      std::uninitialized_copy(Accessed.begin(), Accessed.end(), Memory));
  Register *Uses = Defs + NumOperands;

  size_t NumDefs = 0, NumUses = 0;
  bool HasUses = !MI.isPHI();
  for (const MachineOperand &MO : MI.operands()) {
    if (!isTelling(MO))
      continue;
    if (MO.isDef())
      new (Defs + NumDefs++) Register(MO.getReg());
    else if (HasUses)
      new (Uses + NumUses++) Register(MO.getReg());
  }
  return *new (Place) Footprint{MI.getTags(),
                                effectsOf(MI),
                                memoryUseOf(MI),
                                MI.isCopyLike(),
                                MI.getDesc().isCompare(),
                                MI.getDesc().isConditionalBranch(),
                                hasFrameFlag(MI),
                                {Defs, NumDefs},
                                {Uses, NumUses},
                                {Memory, Accessed.size()}};
}

bool Footprint::sharesDef(const MachineInstr &MI) const {
  return touches(MI, Defs, /*AsDef=*/true);
}

bool Footprint::sharesMemory(const MachineInstr &MI) const {
  return !Memory.empty() &&
         any_of(MI.memoperands(), [&](const MachineMemOperand *MMO) {
           return is_contained(Memory, MMO);
         });
}

bool Footprint::jumpsLike(const MachineInstr &MI) const {
  return Effects & effectsOf(MI) & (Returns | Branches) &&
         IsConditional == MI.getDesc().isConditionalBranch();
}

bool Footprint::mayBecome(const MachineInstr &MI) const {
  // One that also pops would seem to replace whatever moved the stack pointer.
  if (MI.getDesc().isReturn())
    return Effects & (Calls | Returns | Branches);
  return !hasFrameFlag(MI) || IsOfFrame || MI.getDesc().isCall() ||
         MI.getDesc().isTerminator();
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
    SmallVector<Register, 8> Uses;
    for (const MachineOperand &MO : MI->operands())
      if (isTelling(MO) && !MO.isDef() && !MI->isPHI())
        Uses.push_back(MO.getReg());
    return defsOf(Uses);
  }
  const void *identityOf(MachineInstr *MI) const { return MI; }
  bool isLiteral(MachineInstr *MI) const {
    return !isCarrier(*MI) ||
           ((loadsConstant(*MI) || MI->isMoveImmediate()) && isShared(MI));
  }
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
  void gaveUpAt(MachineInstr *MI) const {
    note(MI->getTags(), Fate::Lost, "a rewrite of too many instructions");
  }
  TagSet objection() const {
    const MachineFunction &MF = MRI.getMF();
    return carriesClaims(*MF.getTagTracker())
               ? carry::objection(
                     Context::get(MF.getFunction().getContext()).Lasting)
               : TagSet();
  }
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
  auto IsStillRead = [&](Register Use) {
    return !Use.isVirtual() || touches(*Heirs.back(), Use, /*AsDef=*/false);
  };
  if (none_of(Heirs, DoesWork) ||
      (!Heirs.back()->isPHI() && all_of(Old.Uses, IsStillRead)))
    return;
  FoldedParts<MachineGraph> Fold(Graph, /*FoldsFixed=*/true);
  for (MachineInstr *Heir : Heirs)
    Fold.addResult(Heir, memoryUseOf(*Heir), Graph.inputsOf(Heir));
  for (MachineInstr *Input : Graph.defsOf(Old.Uses))
    Fold.search(Input);
  for (const auto &R : Fold.results())
    if (R.Parts.getStorage())
      Give(*R.N, R.Parts);
}
