//===- MachineFusion.h - Several instructions become one --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For rewrites that the tracker cannot follow by itself: the instructions lie
/// apart, one is changed in place, or one is frame code.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_MACHINEFUSION_H
#define LLVM_THROUGHLINE_CORE_MACHINEFUSION_H

#include "llvm/CodeGen/MachineTagScope.h"

namespace llvm::carry {

/// The tags of one instruction that does the work of all. Null is ignored.
TagSet fusedTags(ArrayRef<const MachineInstr *> Parts);

/// What is built while this lives does the work of all the parts.
class FusionScope : public MachineTagScope {
public:
  FusionScope(ArrayRef<const MachineInstr *> Parts, Hook H);
};

/// \p Whole now does the work of \p Parts too, which are about to be erased.
void absorb(MachineInstr &Whole, ArrayRef<const MachineInstr *> Parts);

/// \p MI is about to be erased, since the code does the same without it.
void redundant(const MachineInstr &MI);

/// \p MI now has the condition of the branch that led to it.
void predicated(const MachineInstr &MI);

/// The arms of a diamond begin with \p AtStart equal instructions, of which
/// \p First's will stay, and end with \p AtEnd, of which \p Second's will.
void mergeEnds(MachineBasicBlock &First, MachineBasicBlock &Second,
               unsigned AtStart, unsigned AtEnd);

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_CORE_MACHINEFUSION_H
