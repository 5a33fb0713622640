//===- ChunkWriter.h - The tag section's bytes ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/section-format.md is the specification.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKWRITER_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKWRITER_H

#include "Chunk.h"
#include "Core/Storage/Sets.h"
#include "PackedRecords.h"
#include "SectionLayout.h"

namespace llvm {
class MCExpr;
} // namespace llvm

namespace llvm::carry {

/// Writes one module's chunks, and then its table.
class ChunkWriter {
public:
  ChunkWriter(AsmPrinter &AP, const Module &M, bool IsLoaded);

  void write(const Chunk &C, const Function &F, ArrayRef<CarriedTag> OwnTags);
  void write(const GlobalChunk &C);
  void finish();

  /// Whether a distance within one fragment is final.
  bool knowsOffsets() const { return KnowsOffsets; }

private:
  /// A kind and a node, or a shared set, as offsets into the table.
  using Item = std::pair<uint32_t, uint32_t>;

  AsmPrinter &AP;
  const Module &M;
  const bool IsLoaded, KnowsOffsets;
  SectionLayout Layout;
  TagValueTable Table;
  PackedRecords Packed{Table};
  MCSymbol *TableStart;
  SmallVector<std::unique_ptr<ChunkNotes>, 1> NoteTakers;
  DenseMap<const Value *, SmallVector<const GlobalAlias *, 1>> Aliases;

  /// What is still to be emitted of a chunk.
  NumberBuffer Numbers;
  MCSymbol *ChunkEnd = nullptr;
  int64_t LastNode = 0;

  void emitAddress(const MCSymbol *Target);
  void emitBytes(StringRef Bytes);
  void flushNumbers();
  std::optional<uint64_t> knownDistance(CodeRange Range) const;
  void addSum(const MCExpr *Unknown, int64_t Known);
  void addDistance(CodeRange Range);
  void addTwoDistances(CodeRange Low, CodeRange High);
  void see(CarriedTag Tag);
  SmallVector<Item, 4> itemsOf(ArrayRef<CarriedTag> Tags);
  void addItems(ArrayRef<Item> Items);
  void addTagList(ArrayRef<CarriedTag> Tags);

  SmallVector<StringRef, 2> namesOf(const GlobalObject &Owner) const;
  void beginChunk(ArrayRef<StringRef> Names, const MCSymbol *Base,
                  CodePlace Start);
  void endChunk();
  void addLoops(const Chunk &C);
  void addPacked(ArrayRef<const Record *> Records, CodePlace At);
  void addPlain(ArrayRef<const Record *> Records, CodePlace At);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_CHUNKWRITER_H
