//===- ChunkNotes.h - What a feature adds to the section --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKNOTES_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKNOTES_H

#include "llvm/IR/TagSet.h"
#include <memory>

namespace llvm::carry {

/// Sees the records of a chunk, and gives tags that describe it as a whole.
class ChunkNotes {
public:
  virtual ~ChunkNotes() = default;
  virtual void see(TagSet Record) = 0;

  /// The notes for what was seen since the last call.
  virtual SmallVector<CarriedTag, 4> take() = 0;
};

/// Those of the features. The core does not define it.
SmallVector<std::unique_ptr<ChunkNotes>, 1> noteChunks(const Module &M);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKNOTES_H
