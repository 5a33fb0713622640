//===- IDRangeNotes.h - Where the IDs are from ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_IDRANGENOTES_H
#define LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_IDRANGENOTES_H

#include "Core/Emission/ChunkNotes.h"
#include "StableIDRanges.h"
#include <set>

namespace llvm::carry {

/// Collects the entries of `!llvm.ids` that a chunk's IDs are from.
class IDRangeNotes final : public ChunkNotes {
  /// By their first IDs.
  std::vector<IDRange> Ranges;
  uint32_t LargestCount = 0;
  /// The name of the module, unless it was linked from several.
  std::optional<StringRef> OwnModule;
  /// Places in Ranges.
  std::set<size_t> Used;

public:
  explicit IDRangeNotes(const Module &M);

  void see(CarriedTag Tag) override;
  SmallVector<CarriedTag, 4> take() override;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_IDRANGENOTES_H
