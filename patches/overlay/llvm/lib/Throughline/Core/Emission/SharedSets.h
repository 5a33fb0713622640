//===- SharedSets.h - Large sets in the value table -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_SHAREDSETS_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_SHAREDSETS_H

#include "Core/Storage/Sets.h"
#include "TagValueTable.h"

namespace llvm::carry {

/// Takes the work of flattening \p Tags from \p Budget. False if that is too
/// little.
bool spendOn(Bag Tags, size_t &Budget);

/// Whether a record may list it in full.
bool isSmall(Bag Tags);

/// Writes the sets so that each part of them is there once, and returns their
/// offsets. \p See gets each tag once.
DenseMap<const Group *, uint32_t>
addSharedSets(TagValueTable &Table, ArrayRef<const Group *> Sets,
              function_ref<void(CarriedTag)> See);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_SHAREDSETS_H
