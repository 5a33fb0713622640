//===- IDRangeNotes.h - Where the IDs are from ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_ASMPRINTER_TAGS_IDRANGENOTES_H
#define LLVM_LIB_CODEGEN_ASMPRINTER_TAGS_IDRANGENOTES_H

#include "llvm/IR/StableIDRanges.h"
#include "llvm/IR/TagSet.h"
#include <set>

namespace llvm::carry {

/// Collects the entries of `!llvm.ids` that a chunk's IDs are from.
class IDRangeNotes {
  /// By their first IDs.
  std::vector<IDRange> Ranges;
  uint32_t LargestCount = 0;
  /// The name of the module, unless it was linked from several.
  std::optional<StringRef> OwnModule;
  /// Places in Ranges.
  std::set<size_t> Used;

public:
  explicit IDRangeNotes(const Module &M);

  void noteIDsIn(TagSet Tags);

  /// The notes for what was seen since the last call.
  SmallVector<CarriedTag, 4> take();
};

} // namespace llvm::carry

#endif // LLVM_LIB_CODEGEN_ASMPRINTER_TAGS_IDRANGENOTES_H
