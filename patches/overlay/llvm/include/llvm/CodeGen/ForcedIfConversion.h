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
class Function;
class MachineBasicBlock;
class MachineFunction;
class Pass;
class TargetMachine;

/// Converts the loops that ask for it. It runs first, while the loop IDs are
/// intact and a warning can still name an instruction of the user's. Returns
/// whether it may have changed \p F.
bool forceIfConversion(Function &F, const TargetMachine &TM);

/// Converts the branches that IR passes have since made in those loops. It
/// keeps the dominator tree of \p Host up to date.
bool repeatIfConversion(Function &F, Pass &Host);

/// Warns of each converted loop that is several machine blocks after all.
void checkIfConversion(MachineFunction &MF);

/// Whether the block ends a converted loop, which no pass should split.
bool isIfConverted(const BasicBlock &BB);
bool isIfConverted(const MachineBasicBlock &MBB);

} // namespace llvm

#endif // LLVM_CODEGEN_FORCEDIFCONVERSION_H
