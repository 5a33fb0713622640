//===- TagValueTable.h - The strings and nodes of a module ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_TAGVALUETABLE_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_TAGVALUETABLE_H

#include "Core/Storage/Store.h"
#include "NumberBuffer.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Throughline/Core/SectionFormat.h"

namespace llvm {

class AsmPrinter;
class LLVMContext;
class MDNode;
class MDString;
class Metadata;

namespace carry {

/// The room for a number that is filled in later.
inline constexpr unsigned PaddedNumberSize = 5;

/// Holds each string and node once. An entry's offset is its name.
class TagValueTable {
public:
  TagValueTable(const AsmPrinter &AP, const Module &M);

  uint32_t add(StringRef Text);
  /// For a name that lives as long as the context.
  uint32_t addKind(StringRef Kind);
  uint32_t add(const MDString &String);
  uint32_t add(const MDNode &Node);
  /// For bytes that are neither.
  uint32_t addEntry(StringRef Entry);

  StringRef finish();

private:
  struct Operand;

  /// LLVM's own hash puts nodes that were made in a row into long runs of
  /// buckets.
  struct MetadataInfo : DenseMapInfo<const Metadata *> {
    static unsigned getHashValue(const Metadata *MD) {
      return mixHash(0, uintptr_t(MD)) >> 32;
    }
  };

  const AsmPrinter &AP;
  LLVMContext &Ctx;
  ModuleSlotTracker Slots;
  NumberBuffer Bytes;
  /// By address, since LLVM has made them unique.
  DenseMap<const Metadata *, uint32_t, MetadataInfo> Strings, Nodes;
  const char *LastKind = nullptr;
  uint32_t LastKindOffset = 0;
  /// Where the offset of a node that is not yet written belongs.
  SmallVector<std::pair<size_t, const MDNode *>, 8> Pending;

  Operand encode(const Metadata *MD);
  Operand encodeAsText(const Metadata &MD);
  uint32_t write(const MDNode &Node);
  void fill(size_t Place, uint32_t Number);
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_TAGVALUETABLE_H
