//===- llvm/CodeGen/MachineTagScope.h - Keeping tags in a pass --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A machine instruction that takes the place of an erased one inherits its
/// tags with no help. These are for the other rewrites.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_MACHINETAGSCOPE_H
#define LLVM_CODEGEN_MACHINETAGSCOPE_H

#include "llvm/CodeGen/MachineFunction.h"

namespace llvm {

/// Every instruction that is built while this lives gets the given tags.
class MachineTagScope {
  MachineTagTracker *Tracker = nullptr;

public:
  MachineTagScope(MachineFunction &MF, TagSet Tags, carry::Hook H = {}) {
    if ((MF.getTagTracker() || Tags.getStorage()) && H)
      begin(MF, Tags);
  }
  MachineTagScope(const MachineTagScope &) = delete;
  ~MachineTagScope() {
    if (Tracker)
      end();
  }

private:
  void begin(MachineFunction &MF, TagSet Tags);
  void end();
};

/// Spans the rewrite of one instruction, which may be changed or erased. At the
/// end, what was built has its tags, and those of the code that was folded in.
class MachineRewriteScope {
  MachineTagTracker *Tracker;

  void begin(MachineInstr *Root);
  void end();

public:
  explicit MachineRewriteScope(MachineInstr &Root, carry::Hook H = {})
      : Tracker(H.gate(Root.getMF()->getTagTracker())) {
    if (Tracker)
      begin(&Root);
  }
  /// For a rewrite of several instructions, all of which it erases.
  explicit MachineRewriteScope(MachineFunction &MF, carry::Hook H = {})
      : Tracker(H.gate(MF.getTagTracker())) {
    if (Tracker)
      begin(nullptr);
  }
  MachineRewriteScope(const MachineRewriteScope &) = delete;
  ~MachineRewriteScope() {
    if (Tracker)
      end();
  }
};

} // namespace llvm

#endif // LLVM_CODEGEN_MACHINETAGSCOPE_H
