//===- LoopRanges.h - Where loops lie in the code ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_LOOPRANGES_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_LOOPRANGES_H

#include "Chunk.h"

namespace llvm::carry {

/// Follows the blocks of one function as they are emitted.
class LoopRanges {
  CodeLoops Loops;
  /// An empty header has the address of the code that it falls into.
  DenseMap<const MachineBasicBlock *, SmallVector<const CodeLoop *, 1>> Headers;
  DenseMap<const CodeLoop *, unsigned> Numbers;
  /// Outermost first.
  SmallVector<const CodeLoop *, 4> Open;

  void closeFrom(Chunk &C, size_t Depth);

public:
  explicit LoopRanges(CodeLoops Found);

  bool empty() const { return Loops.All.empty(); }

  /// The code of \p MBB begins at \p Start, and that before it ended at C.End.
  void enter(Chunk &C, const MachineBasicBlock &MBB, CodePlace Start);
  void leave(Chunk &C) { closeFrom(C, 0); }
};

/// Null if none of its instructions emits code.
const MachineInstr *lastCodeOf(const MachineBasicBlock &MBB);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_LOOPRANGES_H
