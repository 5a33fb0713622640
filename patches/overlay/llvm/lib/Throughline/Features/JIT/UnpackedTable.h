//===- UnpackedTable.h - A module's table of values -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_JIT_UNPACKEDTABLE_H
#define LLVM_LIB_THROUGHLINE_FEATURES_JIT_UNPACKEDTABLE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Throughline/Core/SectionFormat.h"
#include <vector>

namespace llvm::carry {

/// Two offsets into the plain table.
struct StoredTag {
  uint64_t Kind, Node;

  bool isSet() const { return Kind <= encoding::SetOfClaims; }
};

/// Places in UnpackedTable::Tags.
struct TagRun {
  size_t First = 0, End = 0;
};

struct PackedRecord {
  uint8_t Class, Size;
  bool HasGap;
  TagRun Tags;
};

struct UnpackedTable {
  /// \p Bytes begin with the table, and may go on after it.
  static Expected<UnpackedTable> read(StringRef Bytes);

  const unsigned char *bytes() const { return StringRef(Plain).bytes_begin(); }

  /// With a node for each tag that a packed table has only as numbers.
  std::string Plain;
  std::vector<StoredTag> Tags;
  /// The records of one chunk each.
  std::vector<std::vector<PackedRecord>> Lists;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_JIT_UNPACKEDTABLE_H
