//===- SetNodes.h - Unions of tags as metadata nodes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction has one attachment of a kind, so several tags of that kind
/// are written as one node that lists them.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_SETNODES_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_SETNODES_H

#include "Context.h"

namespace llvm::carry {

/// The first operand of a node that stands for a union of tags.
inline constexpr StringLiteral SetMarker = "llvm.carry.set";

bool isSet(const MDNode &Node);

/// IR has no room for SetParts::Objects, so it is written as a set of one
/// around each plain attachment. Null if \p Node is not that.
MDNode *insideObjection(const MDNode &Node);
MDNode *asObjection(MDNode *Node);

/// Visits \p Node, or the members of the set that it is, nested sets
/// flattened. \p Visit also gets the innermost set around the member, if any.
void forEachMember(MDNode *Node,
                   function_ref<void(MDNode *Member, MDNode *Set)> Visit);

/// The same, but skips the sets in \p Seen, and adds those that it opens. Over
/// many instructions that share their sets, that takes linear time.
void forEachNewMember(MDNode *Node, SmallPtrSetImpl<MDNode *> &Seen,
                      function_ref<void(MDNode *Member, MDNode *Set)> Visit);

/// As forEachMember, but an inner set is one member unless \p OpensNested.
void walkMembers(MDNode *Node, bool OpensNested,
                 function_ref<void(MDNode *Member, MDNode *Set)> Visit);

/// Calls \p Finish for \p Root and for each set inside it that is \p IsNew,
/// inner ones first.
void walkInnerSets(MDNode &Root, function_ref<bool(MDNode *)> IsNew,
                   function_ref<void(MDNode *)> Finish);

using MappedSets = DenseMap<std::pair<const KindInfo *, MDNode *>, MDNode *>;

/// \p Root with the image of each member. The sets inside it are mapped once,
/// and kept in \p Inner.
MDNode *mapMembers(MDNode &Root, const KindInfo &Kind, MappedSets &Inner,
                   function_ref<MDNode *(MDNode *Member, MDNode *Set)> Image);

/// The node that stands for \p Members: null, the only one, or a set.
MDNode *nodeForMembers(LLVMContext &Ctx, ArrayRef<MDNode *> Members);

inline constexpr size_t MostMembers = 32;

/// The same, with inner sets past MostMembers. That keeps the outermost set
/// small, so that a chain of merges stays linear.
MDNode *packedNode(LLVMContext &Ctx, ArrayRef<MDNode *> Members);

/// The node for the union of two, either of which may be null. It costs the
/// same however large they are.
MDNode *uniteNodes(MDNode *A, MDNode *B);

/// The node as IR prints it, without its number.
std::string describeNode(const MDNode &Node, ModuleSlotTracker &MST);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_SETNODES_H
