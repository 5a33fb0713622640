//===- ChunkNotes.h - What features add to the section ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKNOTES_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKNOTES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/TagSet.h"
#include <deque>
#include <memory>

namespace llvm {
class MachineBasicBlock;
class MachineFunction;

namespace carry {

/// Sees the tags of a chunk, and gives tags that describe it as a whole.
class ChunkNotes {
public:
  virtual ~ChunkNotes() = default;
  virtual void see(CarriedTag Tag) = 0;
  /// The notes for what was seen since the last call.
  virtual SmallVector<CarriedTag, 4> take() = 0;
};

/// Those of the features. The core does not define it.
SmallVector<std::unique_ptr<ChunkNotes>, 1> noteChunks(const Module &M);

struct CodeLoop {
  const MachineBasicBlock *Header;
  const CodeLoop *Parent = nullptr;
  TagSet Tags = {};
  /// What made this copy of a tagged loop.
  MDNode *Steps = nullptr;
};

struct CodeLoops {
  std::deque<CodeLoop> All;
  DenseMap<const MachineBasicBlock *, const CodeLoop *> Innermost;
};

/// The tagged loops and those around them. The core does not define it.
CodeLoops findLoops(const MachineFunction &MF, bool WithUntagged);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKNOTES_H
