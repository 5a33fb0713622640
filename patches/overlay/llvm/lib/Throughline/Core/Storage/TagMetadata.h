//===- TagMetadata.h - Tags as IR metadata ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts between a TagSet and the attachments of an IR instruction.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_TAGMETADATA_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_TAGMETADATA_H

#include "SetNodes.h"

namespace llvm::carry {

/// A call that is no intrinsic.
bool isRealCall(const Instruction *I);

Role roleOf(const Instruction &I);

/// Such as `llvm.assume`, which only pretends to use memory.
bool isHint(const Instruction &I);

/// Whether \p I has an attachment of a kind with the `all` policy, or of one
/// without.
bool hasClaims(const Instruction &I, const KindTable &Kinds);
bool hasPlainTags(const Instruction &I, const KindTable &Kinds);

/// The attachments of \p I that are of one of the \p Kinds. An inner set counts
/// as one tag, which only writeTags and the audit may get.
TagSet readPackedTags(Store &In, const Instruction &I, const KindTable &Kinds);

/// Reads attachments whole, less reasons. An inner set is read once, however
/// many instructions hold it.
class TagReader {
  Store &In;
  const KindTable &Kinds;
  DenseMap<std::pair<const KindInfo *, const MDNode *>, Bag> InnerSets;

  Bag bagFor(const Instruction &I, const KindInfo &Kind, MDNode &Root);
  LLVM_ATTRIBUTE_NOINLINE TagSet readAny(const Instruction &I);

public:
  TagReader(Store &In, const KindTable &Kinds) : In(In), Kinds(Kinds) {}
  TagSet read(const Instruction &I);
};

/// Replaces the attachments of \p I that are of one of the \p Kinds. True if
/// they are so many that the caller should go on with their packs.
bool writeTags(Instruction &I, const KindTable &Kinds, TagSet Tags);

/// As TagSet::get for each of \p Tags, in this order.
TagSet readTags(const Module &M, ArrayRef<CarriedTag> Tags);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_TAGMETADATA_H
