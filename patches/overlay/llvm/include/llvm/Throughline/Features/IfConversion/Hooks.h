//===- Hooks.h - What upstream calls for if-conversion ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A loop with the property `llvm.loop.if_convert` becomes one machine block,
/// whatever that costs, or else a warning says why not.
///
/// Every pipeline has the passes, since it is built before its module is seen.
/// They leave a function with no request alone.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_IFCONVERSION_HOOKS_H
#define LLVM_THROUGHLINE_FEATURES_IFCONVERSION_HOOKS_H

#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class BasicBlock;
class FunctionPass;
class Loop;
class MachineBasicBlock;
class PassRegistry;

/// Also sees a request that is hidden while the optimizer runs.
bool asksForIfConversion(const Loop &L);

/// Whether the block ends a converted loop, which no pass should split.
bool isIfConverted(const BasicBlock &BB);
bool isIfConverted(const MachineBasicBlock &MBB);

/// Converts the loops that ask for it. It runs first, while the loop IDs are
/// intact and a warning can still name an instruction of the user's.
FunctionPass *createForceIfConvertPass();

/// Converts the branches that IR passes have since made in those loops.
FunctionPass *createRepeatIfConvertPass();

/// Warns of each converted loop that is several machine blocks after all.
FunctionPass *createCheckIfConvertPass();

void initializeIfConversionPasses(PassRegistry &Registry);

/// Keeps X86's lowering from making branches in an if-converted loop. It runs
/// between instruction selection and the custom inserters, and changes no edge.
FunctionPass *createX86KeepIfConvertedPass();
void initializeX86KeepIfConvertedPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_IFCONVERSION_HOOKS_H
