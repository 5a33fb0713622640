//===- IRTagAudit.h - The audit of IR passes --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_IRTAGAUDIT_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_IRTAGAUDIT_H

#include "BareAccessCheck.h"
#include "Core/Storage/TagMetadata.h"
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
  SmallVector<TagSet, 8> ForwardedLoads;
  bool MadeUnexplainedLoad = false;
  BareAccessCheck Bare;

  /// An attachment from before the pass.
  struct Held {
    const Instruction *By;
    unsigned KindID;
    MDNode *Node;
  };
  DenseMap<const Function *, std::vector<Held>> HeldBefore;

  bool isInIR(const Function &F) const;
  void recordDataFlow(const PassExtent &Extent);
  void excuseSimplifiedOperands(const Function &F);
  void checkHolders(const Function &F, const Census &Now);
  void trace(const Function &F, StringRef Pass);
  void checkpoint(const PassExtent &Extent, StringRef Pass);

public:
  IRTagAudit(Audit &TheAudit, Module &M, const KindTable &Kinds);

  void beginPass(StringRef Name, const PassExtent &Extent);
  void endPass();
  void erasing(const Instruction &I, Erasure Why);
  void destroyed(const Instruction &I);
  void cloned(const Instruction &Original);
  void erasingBlock(const BasicBlock &BB);

  /// The pass made \p I, which stands for no old instruction.
  void unexplained(const Instruction &I) {
    if (Bare.passAddsCode())
      return;
    MadeUnexplainedEffect |= isa<StoreInst>(I);
    MadeUnexplainedLoad |= isa<LoadInst>(I);
  }

  /// A load with \p Tags was replaced by a new phi, which may yet get loads.
  void forwarded(TagSet Tags) { ForwardedLoads.push_back(Tags); }

  void addsCode() { Bare.addsCode(); }
  bool passAddsCode() const { return Bare.passAddsCode(); }
  void added(const Instruction &I) { Bare.added(I); }
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_IRTAGAUDIT_H
