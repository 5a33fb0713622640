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

/// The node that stands for \p Members: null, the only one, or a set.
MDNode *nodeForMembers(LLVMContext &Ctx, ArrayRef<MDNode *> Members);

/// The node for the union of two, either of which may be null. It costs the
/// same however large they are.
MDNode *uniteNodes(MDNode *A, MDNode *B);

/// The node as IR prints it, without its number.
std::string describeNode(const MDNode &Node, ModuleSlotTracker &MST);

Role roleOf(const Instruction &I);

/// The attachments of \p I that are of one of the \p Kinds. Without
/// \p OpensNested, an inner set counts as one tag, which only writeTags may
/// get.
TagSet readTags(Store &In, const Instruction &I, const KindTable &Kinds,
                bool OpensNested = true);

/// Replaces the attachments of \p I that are of one of the \p Kinds.
void writeTags(Instruction &I, const KindTable &Kinds, TagSet Tags);

/// As TagSet::get for each of \p Tags, in this order.
TagSet readTags(const Module &M, ArrayRef<CarriedTag> Tags);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_TAGMETADATA_H
