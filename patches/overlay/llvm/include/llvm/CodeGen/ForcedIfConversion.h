//===- ForcedIfConversion.h - Loops as one block ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A loop with the property `llvm.loop.if_convert` becomes one machine block,
/// whatever that costs, or else a warning says why not.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_FORCEDIFCONVERSION_H
#define LLVM_CODEGEN_FORCEDIFCONVERSION_H

namespace llvm {

class BasicBlock;
class MachineBasicBlock;

/// Whether the block ends a converted loop, which no pass should split.
bool isIfConverted(const BasicBlock &BB);
bool isIfConverted(const MachineBasicBlock &MBB);

} // namespace llvm

#endif // LLVM_CODEGEN_FORCEDIFCONVERSION_H
