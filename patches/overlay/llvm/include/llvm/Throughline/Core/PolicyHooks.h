//===- PolicyHooks.h - inline and nomerge -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_POLICYHOOKS_H
#define LLVM_THROUGHLINE_CORE_POLICYHOOKS_H

#include "llvm/IR/TagSet.h"

namespace llvm {
class BasicBlock;
class ReturnInst;

namespace carry {
class TrackedRun;

/// Gives the code that is inlined for a call its tags of `inline` kinds.
class InlinedCall {
  TrackedRun *Run = nullptr;
  const Instruction &Call;
  SmallVector<std::pair<unsigned, MDNode *>, 2> Passed;

public:
  explicit InlinedCall(const Instruction &Call);

  /// The body is in the blocks after \p LastOld. The call has its tags still.
  void coverBody(BasicBlock &LastOld, ArrayRef<ReturnInst *> Returns);
  void cover(Instruction &I);
};

/// Whether \p I is a call with a tag of a `nomerge` kind.
bool hasNoMergeTag(const Instruction &I);

/// Orders two calls by their tags of `nomerge` kinds. 0 lets them merge.
int compareNoMergeTags(const Instruction &A, const Instruction &B);

/// Whether the two sets differ in their tags of `nomerge` kinds.
bool keepsApart(TagSet A, TagSet B);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_POLICYHOOKS_H
