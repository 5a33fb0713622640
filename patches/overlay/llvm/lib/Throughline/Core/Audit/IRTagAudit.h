//===- IRTagAudit.h - The audit of IR passes --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_IRTAGAUDIT_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_IRTAGAUDIT_H

#include "DeadCodeProof.h"
#include "PassExtent.h"
#include "TagAudit.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::carry {

/// Dead code elimination clears the operands of a call before it erases it, and
/// most questions about such a call crash.
inline bool isStrippedCall(const Instruction &I) {
  return isa<CallBase>(I) && !cast<CallBase>(I).getCalledOperand();
}

inline bool isHint(const Instruction &I) {
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  return Intrinsic && Intrinsic->isAssumeLikeIntrinsic();
}

/// What the tracker knows of an instruction that is being erased.
enum class Erasure {
  /// Control cannot reach its block.
  Unreachable,
  /// It was replaced, or has heirs.
  Explained,
  /// It has an effect, and its rewrite made nothing that could take that over.
  Deleted,
  Unexplained,
};

class IRTagAudit {
  struct RunningPass {
    StringRef Name;
    PassExtent Extent;
  };

  Audit &TheAudit;
  Module &M;
  Store &Scratch;
  const KindTable &Kinds;
  SmallVector<RunningPass, 4> Passes;
  DeadCodeProof Proof;
  SmallPtrSet<const BasicBlock *, 32> Reachable;
  SmallVector<TagSet, 8> DeletedEffects;
  bool MadeUnexplainedEffect = false;

  bool isInIR(const Function &F) const;
  void recordDataFlow(const PassExtent &Extent);
  void excuseSimplifiedOperands(const Function &F);
  void checkpoint(const PassExtent &Extent, StringRef Pass);

public:
  IRTagAudit(Audit &TheAudit, Module &M, const KindTable &Kinds);

  void beginPass(StringRef Name, const PassExtent &Extent);
  void endPass();
  void erasing(const Instruction &I, Erasure Why);
  void destroyed(const Instruction &I) { Proof.explained(&I); }
  void erasingBlock(const BasicBlock &BB);

  /// The pass made a store that stands for no old instruction.
  void unexplainedEffect() { MadeUnexplainedEffect = true; }
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_IRTAGAUDIT_H
