//===- MergeLoopBlocks.h - A loop into its header ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_MERGELOOPBLOCKS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_MERGELOOPBLOCKS_H

namespace llvm {

class TargetMachine;

namespace ifconvert {

class LoopIteration;

/// Moves all the code of a loop with no obstacle into its header, and erases
/// its other blocks. The header ends with the metadata of the latches.
void mergeLoopBlocks(const LoopIteration &Iteration, const TargetMachine &TM);

} // namespace ifconvert
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_MERGELOOPBLOCKS_H
