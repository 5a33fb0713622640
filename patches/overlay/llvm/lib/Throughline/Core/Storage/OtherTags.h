//===- OtherTags.h - Tags that are on no instruction ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Features store such tags, and define these functions.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_OTHERTAGS_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_OTHERTAGS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {

class Function;
class MDNode;
class Module;

namespace carry {

using NodeMap = function_ref<MDNode *(MDNode &)>;

/// Replaces each node that is such a tag, or holds one, by its image.
void mapOtherTags(Function &F, NodeMap Image);
void mapOtherTags(Module &M, NodeMap Image);

/// Whether \p Node claims to hold such tags. If so, \p Fault is what is wrong
/// with it, if anything.
bool holdsOtherTags(const MDNode &Node, StringRef &Fault);

/// Lists the kinds that those of \p M call for.
void addKindsOfFeatures(Module &M);

/// The kind whose tags name instructions, with an integer each.
extern const StringLiteral NamingKind;

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_OTHERTAGS_H
