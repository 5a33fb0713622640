//===- StableIDRanges.h - The IDs given out ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// `!llvm.ids` lists the IDs that were given out. It outlives the instructions,
/// so that no ID is given twice, and it lets a reader find collisions.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_STABLEIDRANGES_H
#define LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_STABLEIDRANGES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Throughline/Features/StableIDs/Hooks.h"
#include <vector>

namespace llvm {

class MDNode;
class Module;

namespace carry {

/// The IDs that one function got in one run of the pass.
struct IDRange {
  uint64_t First;
  uint32_t Count;
  StringRef Function;
  /// Both are empty if each module that has this body gives it these IDs.
  StringRef File, ModuleName;
  /// A hash of the body's outline.
  uint64_t Shape;
  MDNode *Node = nullptr;
};

/// The well-formed entries, in order. Linking appends, so they may overlap.
std::vector<IDRange> getIDRanges(const Module &M);

void addIDRange(Module &M, const IDRange &Range);

/// The name of the source file, without its folder.
StringRef fileNameOf(const Module &M);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_STABLEIDRANGES_H
