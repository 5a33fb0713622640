//===- GlobalTags.h - Tags on functions and globals -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_GLOBALTAGS_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_GLOBALTAGS_H

#include "KindTable.h"

namespace llvm {
class GlobalObject;

namespace carry {

/// Each tag once, with sets flattened. LLVM's own kinds do not count.
KindTable::Attached tagsOfGlobal(const GlobalObject &Global,
                                 const KindTable &Kinds);

/// Replaces those tags.
void setTagsOfGlobal(GlobalObject &Global, const KindTable &Kinds,
                     const KindTable::Attached &Tags);

/// A tagged variable that code generation has laid into a larger one.
struct GlobalPart {
  StringRef Symbol;
  uint64_t Offset, Size;
  KindTable::Attached Tags;
};

void addPartOfGlobal(GlobalObject &Whole, const GlobalPart &Part);
SmallVector<GlobalPart, 0> partsOfGlobal(const GlobalObject &Whole,
                                         const KindTable &Kinds);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_GLOBALTAGS_H
