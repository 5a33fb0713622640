//===- GlobalTagAudit.h - Functions and globals -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_GLOBALTAGAUDIT_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_GLOBALTAGAUDIT_H

#include "Core/Storage/KindTable.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::carry {
class Audit;

/// Accounts for the tags that are attached to functions and globals.
class GlobalTagAudit {
  struct Held {
    WeakVH Holder;
    std::string Name;
    const KindInfo *Kind;
    MDNode *Node;
  };
  std::vector<Held> Last;

public:
  /// Passes a verdict on each tag that the last call saw and \p M now lacks.
  void checkpoint(Audit &TheAudit, Module &M, StringRef Pass);

  /// Counts the tags that are still there.
  void conclude(Audit &TheAudit, Module &M);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_GLOBALTAGAUDIT_H
