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

#include "Context.h"

namespace llvm::carry {

/// The first operand of a node that stands for a union of tags.
inline constexpr StringLiteral SetMarker = "llvm.carry.set";

bool isSet(const MDNode &Node);

/// Visits \p Node, or the members of the set that it is, nested sets
/// flattened. \p Visit also gets the innermost set around the member, if any.
void forEachMember(MDNode *Node,
                   function_ref<void(MDNode *Member, MDNode *Set)> Visit);

/// The same, but skips the sets in \p Seen, and adds those that it opens. Over
/// many instructions that share their sets, that takes linear time.
void forEachNewMember(MDNode *Node, SmallPtrSetImpl<MDNode *> &Seen,
                      function_ref<void(MDNode *Member, MDNode *Set)> Visit);

using MappedSets = DenseMap<std::pair<const KindInfo *, MDNode *>, MDNode *>;

/// \p Root with the image of each member. The sets inside it are mapped once,
/// and kept in \p Inner.
MDNode *mapMembers(MDNode &Root, const KindInfo &Kind, MappedSets &Inner,
                   function_ref<MDNode *(MDNode *Member, MDNode *Set)> Image);

/// The node that stands for \p Members: null, the only one, or a set.
MDNode *nodeForMembers(LLVMContext &Ctx, ArrayRef<MDNode *> Members);

/// The node for the union of two, either of which may be null. It costs the
/// same however large they are.
MDNode *uniteNodes(MDNode *A, MDNode *B);

/// The node as IR prints it, without its number.
std::string describeNode(const MDNode &Node, ModuleSlotTracker &MST);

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

/// Reads attachments whole. An inner set is read once, however many
/// instructions hold it.
class TagReader {
  Store &In;
  const KindTable &Kinds;
  DenseMap<std::pair<const KindInfo *, const MDNode *>, Bag> InnerSets;

  Bag bagFor(const Instruction &I, const KindInfo &Kind, MDNode &Root);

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
