//===- llvm/IR/CarriedKinds.h - The kinds to carry --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_CARRIEDKINDS_H
#define LLVM_IR_CARRIEDKINDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {

class Module;

/// One entry of `!llvm.carry`.
struct CarriedKind {
  StringRef Name;
  unsigned ID;
  /// The `all` policy: a merge keeps a tag only if every side had it.
  bool IsClaim;

  /// IR passes have rules of their own for kinds such as `!range`.
  bool isBuiltIn() const;
};

using CarriedKinds = SmallVector<CarriedKind, 2>;

/// The well-formed entries of `!llvm.carry`, each kind once.
CarriedKinds getCarriedKinds(const Module &M);

/// Those and the ones that flags name, for a module that no pass has seen yet.
CarriedKinds getKindsToBeCarried(const Module &M);

/// Appends a kind to `!llvm.carry`, unless the same entry is there.
void addCarriedKind(Module &M, StringRef Name, bool IsClaim = false);

/// The kinds that `-carry-symbols` names.
SmallVector<StringRef> getKindsWithSymbols();

} // namespace llvm

#endif // LLVM_IR_CARRIEDKINDS_H
