//===- IfConversionSteps.h - What the passes do -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_IFCONVERSIONSTEPS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_IFCONVERSIONSTEPS_H

namespace llvm {

class Function;
class MachineFunction;
class TargetMachine;

namespace ifconvert {

/// These two return whether they may have changed \p F.
bool convertRequested(Function &F, const TargetMachine &TM);
bool convertAgain(Function &F, const TargetMachine &TM);

void warnOfSplitLoops(MachineFunction &MF);

} // namespace ifconvert
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_IFCONVERSIONSTEPS_H
