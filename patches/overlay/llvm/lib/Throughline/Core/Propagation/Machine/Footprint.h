//===- Footprint.h - What an erased instruction did -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_FOOTPRINT_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_FOOTPRINT_H

#include "Core/Storage/MachineRoles.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/Support/Allocator.h"

namespace llvm::carry {

/// How strongly a new instruction looks like the replacement of an old one.
enum class Likeness { None, SameInput, SameEffect, SameResult };

/// What is kept of an instruction to recognize its heirs by.
struct Footprint {
  TagSet Tags;
  unsigned Effects;
  unsigned MemoryUse;
  bool IsCopy;
  bool IsCompare;
  bool IsConditional;
  bool IsOfFrame;
  ArrayRef<Register> Defs;
  ArrayRef<Register> Uses;
  ArrayRef<const MachineMemOperand *> Memory;

  /// Every erasure takes one, so it is a single piece of \p Arena.
  static Footprint &of(const MachineInstr &MI, BumpPtrAllocator &Arena);

  bool sharesDef(const MachineInstr &MI) const;
  bool sharesMemory(const MachineInstr &MI) const;
  /// Both are branches, or both return.
  bool jumpsLike(const MachineInstr &MI) const;
  bool mayBecome(const MachineInstr &MI) const;
  Likeness likeness(const MachineInstr &MI) const;

  /// Whether the two were fused: \p User read this value, and \p Heirs do not.
  bool isFoldedInto(const Footprint &User,
                    ArrayRef<MachineInstr *> Heirs) const;

  /// The tags that \p Heir gets when this is only one part of it.
  TagSet tagsAsPartOf(const MachineInstr &Heir) const;
};

/// False for notes and for constants, which no one instruction owns.
inline bool isCarrier(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case TargetOpcode::G_CONSTANT:
  case TargetOpcode::G_FCONSTANT:
  case TargetOpcode::G_IMPLICIT_DEF:
    return false;
  default:
    return !MI.isDebugInstr() && !MI.isPosition();
  }
}

/// Spills, reloads, prologues and epilogues.
bool isFrameCode(const MachineInstr &MI);

/// Equal constants are made once, with the tags of all that need them. So a
/// user that takes one in again must not take those.
bool loadsConstant(const MachineInstr &MI);

/// Calls \p Give with the tags of the live instructions that fed \p Old and
/// were folded into \p Heirs.
void findFoldedParts(const Footprint &Old, ArrayRef<MachineInstr *> Heirs,
                     function_ref<void(MachineInstr &, TagSet)> Give);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_FOOTPRINT_H
