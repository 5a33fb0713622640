//===- TagRewriter.h - Changing the operands of tags ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_TAGREWRITER_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_TAGREWRITER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Metadata.h"

namespace llvm {
class GlobalObject;
} // namespace llvm

namespace llvm::carry {

/// Replaces operands in tags, at any depth. A uniqued tuple may be other
/// metadata too, such as `!callees`, so the tag gets a copy. A distinct one is
/// changed in place.
class TagRewriter {
public:
  /// The new operand, or null to leave it.
  using Choice = function_ref<Metadata *(const MDNode &, unsigned Index)>;
  using Test = function_ref<bool(const MDNode &)>;

  TagRewriter(ArrayRef<unsigned> KindIDs, Choice Choose, Test WasUniqued = {})
      : KindIDs(KindIDs), Choose(Choose), WasUniqued(WasUniqued) {}

  void rewrite(Function &F);
  void rewrite(Module &M);
  MDNode *imageOf(MDNode &Root);

private:
  /// Sorted.
  ArrayRef<unsigned> KindIDs;
  Choice Choose;
  Test WasUniqued;
  /// Null while a node's operands are being visited.
  DenseMap<const MDNode *, MDNode *> Images;
  SmallPtrSet<const MDNode *, 4> InCycles;

  MDNode *finish(MDNode &Node);
  void rewriteOwn(GlobalObject &Global);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_TAGREWRITER_H
