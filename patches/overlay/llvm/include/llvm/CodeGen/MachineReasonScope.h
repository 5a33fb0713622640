//===- MachineReasonScope.h - Why code is made ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_MACHINEREASONSCOPE_H
#define LLVM_CODEGEN_MACHINEREASONSCOPE_H

#include "llvm/CodeGen/MachineFunction.h"

namespace llvm {

/// With `-carry-reasons`, each node and instruction that is built while this
/// lives gets the tag `llvm.made !{!"Reason"}`, unless it takes over the work
/// of an IR instruction.
class MachineReasonScope {
  MachineTagTracker *Tracker;
  TagSet Outer;

  void begin(StringRef Reason);
  void end();

public:
  MachineReasonScope(const MachineFunction &MF, StringRef Reason,
                     carry::Hook H = {})
      : Tracker(H.gate(MF.getTagTracker())) {
    if (Tracker)
      begin(Reason);
  }
  MachineReasonScope(const MachineReasonScope &) = delete;
  ~MachineReasonScope() {
    if (Tracker)
      end();
  }
};

} // namespace llvm

#endif // LLVM_CODEGEN_MACHINEREASONSCOPE_H
