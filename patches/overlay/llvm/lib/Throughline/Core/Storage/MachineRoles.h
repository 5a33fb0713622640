//===- MachineRoles.h - What a MachineInstr is to its tags ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_MACHINEROLES_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_MACHINEROLES_H

#include "Sets.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace llvm::carry {

/// A load, a store or a call. It asks only the description, since \p MI may be
/// half built or out of its block.
inline bool isAccess(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return Desc.mayLoad() || Desc.mayStore() || Desc.isCall() || MI.isInlineAsm();
}

inline Role roleOf(const MachineInstr &MI) {
  return isAccess(MI)              ? Role::Access
         : MI.getDesc().isReturn() ? Role::Return
                                   : Role::Computation;
}

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_MACHINEROLES_H
