//===- ISelTagHooks.h - Tag hooks in the selectors --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where tags leave the IR: what FastISel, GlobalISel and the DAG builder
/// share.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_ISELTAGHOOKS_H
#define LLVM_THROUGHLINE_CORE_ISELTAGHOOKS_H

#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/MachineTagScope.h"

namespace llvm {

namespace SwitchCG {
struct CaseBlock;
} // namespace SwitchCG

namespace carry {

/// Reads the tags of the function's IR. They hold until the pass ends.
void beginSelection(MachineFunction &MF);

/// Whether a kind with the `all` policy is carried.
bool carriesClaims(const MachineTagTracker &Tracker);

TagSet tagsOf(const MachineFunction &MF, const Instruction &I);

/// The tags of the branch or switch that \p MBB is a piece of.
TagSet tagsOfTerminator(const MachineBasicBlock &MBB);

/// The same, with those of the condition that \p Case tests.
TagSet tagsOfCase(const SwitchCG::CaseBlock &Case);

/// The tags of the return that the tail call \p Call makes needless.
TagSet tagsAfterTailCall(const MachineFunction &MF, const Instruction &Call);

/// The selector leaves \p I out, since it needs no code.
void elided(const MachineFunction &MF, const Instruction &I);

/// FastISel leaves \p I out, since it is dead or folded into its users.
void skipped(const MachineFunction &MF, const Instruction &I);

/// GlobalISel's builder returns \p MI in place of building its equal.
void reused(MachineInstr &MI);

/// Spans FastISel's work on \p I, or its folding into \p User.
class FastISelTagScope {
  MachineTagTracker *Tracker = nullptr;
  const FunctionLoweringInfo &FuncInfo;
  const Instruction &I;

  void begin(const MachineInstr *User);
  void end();
  void addFoldedOperands();

public:
  FastISelTagScope(const FunctionLoweringInfo &FuncInfo, const Instruction &I,
                   const MachineInstr *User, Hook H)
      : FuncInfo(FuncInfo), I(I) {
    if (FuncInfo.MF->getTagTracker() && H)
      begin(User);
  }
  FastISelTagScope(const FastISelTagScope &) = delete;
  ~FastISelTagScope() {
    if (Tracker)
      end();
  }
};

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_ISELTAGHOOKS_H
