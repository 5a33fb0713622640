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
#include "llvm/IR/TagPolicies.h"

namespace llvm {

class Module;

/// The kind of the tags that say why the compiler made an instruction.
inline constexpr StringLiteral ReasonKind = "llvm.made";

/// A kind of `!llvm.carry`, with the policies of all its entries.
struct CarriedKind : TagPolicies {
  StringRef Name;
  unsigned ID;

  CarriedKind(StringRef Name, unsigned ID, TagPolicies Policies = {})
      : TagPolicies(Policies), Name(Name), ID(ID) {}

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
void addCarriedKind(Module &M, StringRef Name, TagPolicies Policies);

/// The kinds that `-carry-symbols` names.
SmallVector<StringRef> getKindsWithSymbols();

} // namespace llvm

#endif // LLVM_IR_CARRIEDKINDS_H
