//===- DeadCodeProof.h - Was it really dead? --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction has no users when it is erased, whether it was dead or a pass
/// replaced it and forgot its tags. The data flow from before the pass tells
/// the two apart.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_DEADCODEPROOF_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_DEADCODEPROOF_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/TagSet.h"
#include <vector>

namespace llvm::carry {

class DeadCodeProof {
public:
  /// Before the pass: each instruction, then each use.
  void addInstruction(const void *I, bool HasEffect);
  void addUse(const void *User, const void *Def);
  /// The value of \p Def is needed outside the recorded code.
  void addEscape(const void *Def);

  bool isRecorded(const void *I) const { return Indices.contains(I); }

  /// \p I stays, and nothing new computes for it what its old inputs did.
  void forgetInputs(const void *I);

  /// \p I is erased, and it is known where its work went, if anywhere.
  void explained(const void *I);

  /// \p I is erased with no heir. Whatever it read is needed if it was.
  void unexplained(const void *I, TagSet Tags);

  /// After the pass: notes each unexplained erasure as dead or as lost.
  void conclude();

private:
  struct Record {
    SmallVector<unsigned, 2> Inputs;
    TagSet Tags;
    bool HasEffect = false;
    bool IsExplained = false;
    bool IsErased = false;
  };
  std::vector<Record> Records;
  DenseMap<const void *, unsigned> Indices;

  Record *erase(const void *I);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_DEADCODEPROOF_H
