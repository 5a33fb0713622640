//===- llvm/CodeGen/IfConversionPasses.h - Its three steps ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The passes of forced if-conversion. Every pipeline has them, since it is
/// built before its module is seen. They leave a function with no request
/// alone.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_IFCONVERSIONPASSES_H
#define LLVM_CODEGEN_IFCONVERSIONPASSES_H

namespace llvm {

class FunctionPass;
class PassRegistry;

/// Converts the loops that ask for it. It runs first, while the loop IDs are
/// intact and a warning can still name an instruction of the user's.
FunctionPass *createForceIfConvertPass();

/// Converts the branches that IR passes have since made in those loops.
FunctionPass *createRepeatIfConvertPass();

/// Warns of each converted loop that is several machine blocks after all.
FunctionPass *createCheckIfConvertPass();

void initializeIfConversionPasses(PassRegistry &Registry);

} // namespace llvm

#endif // LLVM_CODEGEN_IFCONVERSIONPASSES_H
