//===- Chunk.h - What one chunk will hold -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNK_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNK_H

#include "ChunkNotes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/TagIndex.h"

namespace llvm {
class MCSectionELF;
class MCSymbol;

namespace carry {

/// A label costs more than all else in a record. So where the assembler knows
/// how far it has come since the last one, that serves again.
struct CodePlace {
  const MCSymbol *Label;
  uint64_t Offset;

  CodePlace(const MCSymbol *Label = nullptr, uint64_t Offset = 0)
      : Label(Label), Offset(Offset) {}
  bool operator!=(const CodePlace &Other) const {
    return Label != Other.Label || Offset != Other.Offset;
  }
};

struct CodeRange {
  CodePlace Start, End;
};

struct Record : CodeRange {
  InstrClass Class;
  /// Not flattened yet, since many instructions may share one large set.
  TagSet Tags;
  /// It is sure to take less than 16 bytes.
  bool IsShort;
};

/// The part of a loop that lies in a chunk.
struct LoopPart {
  /// They count from 1 in the function. No parent is 0.
  unsigned Number, ParentNumber;
  SmallVector<CodeRange, 1> Ranges = {};
  /// It has no label if it is in another chunk.
  CodePlace Header = {};
};

/// The part of a function that lies in one section. It starts at a label.
struct Chunk : CodeRange {
  const MCSectionELF *Section;
  /// By where they start.
  MapVector<const CodeLoop *, LoopPart> Loops = {};
  std::vector<Record> Records = {};
};

/// A tagged variable.
struct GlobalChunk {
  const GlobalVariable &Global;
  SmallVector<CarriedTag, 2> Tags;
  uint64_t Size;
  /// If it is only a part of that global: its own symbol, and where it begins.
  StringRef PartName = {};
  uint64_t Offset = 0;
  /// Both are null if the linker or the run-time library will place it.
  const MCSectionELF *Section = nullptr;
  const MCSymbol *Label = nullptr;
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNK_H
