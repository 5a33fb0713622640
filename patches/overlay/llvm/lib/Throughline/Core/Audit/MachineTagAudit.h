//===- MachineTagAudit.h - The audit of machine passes ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_MACHINETAGAUDIT_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_MACHINETAGAUDIT_H

#include "DeadCodeProof.h"
#include "TagAudit.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace llvm::carry {

class MachineTagAudit {
  Audit &TheAudit;
  MachineFunction &MF;
  DeadCodeProof Proof;
  SmallPtrSet<const MachineBasicBlock *, 32> Reachable;
  std::optional<ModuleSlotTracker> Slots;
  bool HasDataFlow = false;
  /// The function has changed since the last census.
  bool IsStale = true;

  void recordDataFlow();
  void trace(StringRef Pass);
  void checkpoint(StringRef Pass);

public:
  MachineTagAudit(Audit &TheAudit, MachineFunction &MF)
      : TheAudit(TheAudit), MF(MF) {}

  void beginPass();
  void endPass(StringRef Name, bool Changed);

  /// \p MBB is where \p MI was, if that is known.
  void erased(const MachineInstr &MI, const MachineBasicBlock *MBB,
              bool IsExplained);

  /// A pass set the tags of \p MI to \p New.
  void overwriting(const MachineInstr &MI, TagSet New);

  /// An origin for a tag that enters in machine code.
  OriginID enter(const MachineInstr &MI, CarriedTag Tag);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_MACHINETAGAUDIT_H
