//===- BareAccessCheck.h - Accesses that lack a tag -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_BAREACCESSCHECK_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_BAREACCESSCHECK_H

#include "TagAudit.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::carry {

/// Finds a load, store or call with no tag in a function where all had one
/// before a pass. It asks no tracker.
class BareAccessCheck {
public:
  BareAccessCheck(Audit &TheAudit, const KindTable &Kinds)
      : TheAudit(TheAudit), Kinds(Kinds) {}

  /// Before the pass, for each function that it may change.
  void record(const Function &F);

  /// New code may stand for \p I, which the pass copies or deletes.
  void mayHaveHeirs(const Instruction &I);

  /// The pass says that it adds code which stands for no instruction.
  void addsCode() { AddsCode = true; }
  bool passAddsCode() const { return AddsCode; }
  /// It says so of \p I.
  void added(const Instruction &I) { Added.insert(&I); }
  void destroyed(const Instruction &I) { Added.erase(&I); }

  void conclude(ArrayRef<Function *> Functions, bool IsWholeModule,
                StringRef Pass);

private:
  Audit &TheAudit;
  const KindTable &Kinds;
  SmallPtrSet<const Function *, 4> Covered, Known;
  SmallPtrSet<const Instruction *, 4> Added;
  bool HasUntaggedSource = false;
  bool AddsCode = false;

  bool isBare(const Instruction &I) const;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_BAREACCESSCHECK_H
