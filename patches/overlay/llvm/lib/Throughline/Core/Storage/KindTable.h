//===- KindTable.h - Finding carried kinds ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_KINDTABLE_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_KINDTABLE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <vector>

namespace llvm {

class Instruction;
class MDNode;
class NamedMDNode;

namespace carry {

class Context;

using KindEntry = std::pair<StringRef, TagPolicies>;

/// A kind as one list has it. It lives as long as the context.
struct KindInfo : CarriedKind {
  Context *Owner;
  /// Its place in `!llvm.carry`. An unlisted kind comes after all others.
  unsigned Rank;

  bool isReason() const { return Name == ReasonKind; }
  /// Its tags only show that code stands for an IR instruction. No pass and no
  /// output sees them.
  bool isHidden() const { return Name.empty(); }
};

/// One state of `!llvm.carry`, indexed so that the work on an instruction does
/// not grow with the number of kinds.
class KindTable {
public:
  static constexpr StringLiteral ListName = "llvm.carry";

  static std::shared_ptr<const KindTable> of(const Module &M);

  /// The same table without LLVM's own kinds.
  const KindTable &custom() const { return Custom ? *Custom : *this; }

  ArrayRef<const KindInfo *> kinds() const { return Kinds; }
  bool empty() const { return Kinds.empty(); }
  bool hasClaims() const { return Used.IsClaim; }
  /// Those that some kind has.
  const TagPolicies &usedPolicies() const { return Used; }
  /// Null unless reasons are asked for.
  const KindInfo *reasons() const { return Reasons; }

  const KindInfo *find(unsigned ID) const {
    return ID < ByID.size() ? ByID[ID] : nullptr;
  }
  const KindInfo *find(StringRef Name) const { return ByName.lookup(Name); }

  /// A machine pass may tag with a kind that is not listed.
  const KindInfo &findOrMake(const Module &M, StringRef Name) const;

  /// The attachments of \p I that are of these kinds, in the list's order.
  using Attached = SmallVector<std::pair<const KindInfo *, MDNode *>, 2>;
  Attached attachedTo(const Instruction &I) const;

  /// The first entry that is malformed, or contradicts an earlier one.
  Error check() const;

private:
  /// Null for a malformed one, which may be a placeholder of the parser's.
  std::vector<const MDNode *> Entries;
  std::vector<const KindInfo *> Kinds, ByID;
  DenseMap<StringRef, const KindInfo *> ByName;
  TagPolicies Used;
  const KindInfo *Reasons = nullptr;
  std::string Fault;
  std::unique_ptr<KindTable> Custom;

  void read(const Module &M, const NamedMDNode &List);
  void add(const KindInfo &Kind);
};

/// As addCarriedKind for each, in time that is linear in their number.
void addCarriedKinds(Module &M, ArrayRef<KindEntry> Kinds);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_KINDTABLE_H
