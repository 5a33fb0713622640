//===- MachineLoopTags.h - The tags of a machine loop -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_MACHINELOOPTAGS_H
#define LLVM_CODEGEN_MACHINELOOPTAGS_H

#include "llvm/Throughline/Features/Loops/RemovedLoops.h"

namespace llvm {

class MachineLoop;

/// The tags of the IR loop that \p L is a copy or a piece of, and none of an
/// inner loop. getRemovedLoops() has those of loops that are gone.
TagSet getLoopTags(const MachineLoop &L);

} // namespace llvm

#endif // LLVM_CODEGEN_MACHINELOOPTAGS_H
