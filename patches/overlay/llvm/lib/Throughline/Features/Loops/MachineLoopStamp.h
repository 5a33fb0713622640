//===- MachineLoopStamp.h - Which loop a machine loop is --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_MACHINELOOPSTAMP_H
#define LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_MACHINELOOPSTAMP_H

#include "LoopTagMetadata.h"

namespace llvm {
class MachineLoop;

namespace carry {

/// That of the IR loop that \p L is a copy or a piece of, if any.
LoopStamp stampOfLoop(const MachineLoop &L);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_MACHINELOOPSTAMP_H
