//===- ReusedNodes.h - Distinct nodes that serve again ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_REUSEDNODES_H
#define LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_REUSEDNODES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/ValueHandle.h"
#include <unordered_map>

namespace llvm::carry {

/// A context never frees a distinct node, and a JIT compiles in one for ever.
/// So a node whose functions are gone is given out again for equal operands.
/// None is changed, so one that is in fact still used says nothing new.
class ReusedNodes {
public:
  MDNode *getDistinct(Function &User, ArrayRef<Metadata *> Operands) {
    return get(User, Operands, /*IsLoopID=*/false);
  }
  MDNode *getLoopID(Function &User, ArrayRef<Metadata *> Properties) {
    return get(User, Properties, /*IsLoopID=*/true);
  }

  /// \p Node may be null, or another's.
  void noteUse(Function &User, MDNode *Node);

  /// For a time when each use is noted. Tells \p Forget of each node whose
  /// users are gone, but does nothing until there are enough to look through.
  void collect(function_ref<void(MDNode *)> Forget);

private:
  struct Uses {
    SmallVector<WeakVH, 1> Users;
    bool IsOwn = false;
  };

  MapVector<MDNode *, Uses> InUse;
  size_t NumLeftInUse = 0;
  /// By the hash of their operands.
  std::unordered_multimap<size_t, MDNode *> Unused;

  MDNode *get(Function &User, ArrayRef<Metadata *> Operands, bool IsLoopID);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_REUSEDNODES_H
