//===- IRTagTracker.h - Tags in the back end's IR passes --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_IR_TAGS_IRTAGTRACKER_H
#define LLVM_LIB_IR_TAGS_IRTAGTRACKER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DeadCodeProof.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/TagStorage.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {

class BasicBlock;
class Function;
class PHINode;

namespace carry {

/// Dead code elimination clears the operands of a call before it erases it, and
/// most questions about such a call crash.
inline bool isStrippedCall(const Instruction &I) {
  return isa<CallBase>(I) && !cast<CallBase>(I).getCalledOperand();
}

/// The audit's view of the IR passes.
class IRTagAudit {
  struct RunningPass {
    StringRef Name;
    Function *F;
  };

  Audit &TheAudit;
  Module &M;
  const CarriedKinds &Kinds;
  SmallVector<RunningPass, 4> Passes;
  DeadCodeProof Proof;
  SmallPtrSet<const BasicBlock *, 32> Reachable;

  SmallVector<Function *, 1> functionsInIR(Function *Only) const;
  void recordDataFlow();
  void checkpoint();

public:
  IRTagAudit(Audit &TheAudit, Module &M, const CarriedKinds &Kinds);

  void beginPass(StringRef Name, Function *F);
  void endPass();
  void erasing(const Instruction &I, bool IsExplained);
  void destroyed(const Instruction &I) { Proof.explained(&I); }
  void erasingBlock(const BasicBlock &BB);
};

/// Hands the tags of replaced and erased IR instructions to new ones.
class IRTagTracker {
public:
  IRTagTracker(Module &M, CarriedKinds Kinds);

  static IRTagTracker *get(LLVMContext &Ctx) {
    Context *C = Context::getIfExists(Ctx);
    return C ? C->IRTracker : nullptr;
  }

  Module &M;
  /// Without the built-in kinds.
  const CarriedKinds Kinds;
  std::optional<IRTagAudit> Auditor;

  void created(Instruction &I);
  void forget(Instruction &I);
  void replacing(Instruction &From, Value &To);
  void erasing(Instruction &I);
  void merge(Instruction &Kept, const Instruction &Equal);

  void beginScope();
  void addSource(const Instruction &Source);
  void endScope();

  /// From here on, what was made so far is old code.
  void endRewrite();
  void endPass();

  TagSet tagsOf(const Instruction &I) const;

private:
  struct NewInstruction {
    TagSet Tags;
    unsigned Age;
    bool IsClaimed = false;
  };

  struct Scope {
    unsigned FirstAge;
    TagSet Tags;
  };

  DenseMap<Instruction *, NewInstruction> New;
  unsigned NextAge = 0;
  SmallVector<Scope, 2> Scopes;
  /// Whether new code took over from each replaced instruction.
  DenseMap<const Instruction *, bool> Replaced;
  /// Outside scopes, a rewrite ends with the erasure of old code.
  bool HasErased = false;

  /// A block whose terminator was erased before the new one was made.
  WeakVH OpenBlock;
  TagSet OpenBlockTags;

  bool awaitsTags(const Instruction &I) const;
  void give(Instruction &To, TagSet Tags);
  SmallVector<Instruction *, 8> newCodeBehind(Value &To) const;
  SmallVector<Instruction *, 8> newCodeAround(Instruction &I) const;
  void inheritInductions(Instruction &From, PHINode &NewPhi);
  void closeOpenBlock();
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_IR_TAGS_IRTAGTRACKER_H
