//===- PassNames.h - Telling passes by their names --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_PASSNAMES_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_PASSNAMES_H

#include "llvm/ADT/StringSet.h"

namespace llvm::carry {

/// Callbacks get only a pass's name. It is compared with the names that the
/// compiler gives these classes, so one that upstream renames fails to compile.
/// Any instance of a template stands for all.
template <typename... Passes> bool isOneOf(StringRef Name) {
  auto Stem = [](StringRef Full) { return Full.split('<').first; };
  static const StringSet<> Stems = {Stem(Passes::name())...};
  return Stems.contains(Stem(Name));
}

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_PASSNAMES_H
