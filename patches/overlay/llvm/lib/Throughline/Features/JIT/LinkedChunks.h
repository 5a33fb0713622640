//===- LinkedChunks.h - The records of a linked object ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_JIT_LINKEDCHUNKS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_JIT_LINKEDCHUNKS_H

#include "UnpackedTable.h"
#include "llvm-c/TagLookup.h"
#include "llvm/ExecutionEngine/JITLink/JITLink.h"

namespace llvm::carry {

/// An instruction, a global, or an unbroken piece of a loop or a function.
struct TaggedSpan {
  uint64_t Start, Size;
  TagRun Tags;
  unsigned Class = 0;
  uint64_t Header = 0;
};

struct LinkedChunk {
  uint64_t Start, Size;
  std::shared_ptr<const UnpackedTable> Table;
  /// By scope. Instructions are in the order of their addresses, and a loop is
  /// before those inside it.
  std::array<std::vector<TaggedSpan>, LLVMTagScopeGlobal + 1> Spans;
};

/// Makes records outlast pruning just if their code does.
void tieRecordsToCode(jitlink::LinkGraph &G);

/// For a graph whose fixups are applied.
Expected<std::vector<LinkedChunk>> readChunks(jitlink::LinkGraph &G);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_JIT_LINKEDCHUNKS_H
