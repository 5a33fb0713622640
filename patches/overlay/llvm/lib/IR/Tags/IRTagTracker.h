//===- IRTagTracker.h - Tags in IR passes -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_IR_TAGS_IRTAGTRACKER_H
#define LLVM_LIB_IR_TAGS_IRTAGTRACKER_H

#include "IRTagAudit.h"
#include "LoopTagTracker.h"
#include "llvm/ADT/DenseMap.h"
#include <atomic>

namespace llvm {

class PHINode;

namespace carry {

/// Hands the tags of replaced and erased IR instructions to new ones.
class IRTagTracker {
public:
  /// The context's tracker for as long as it lives, or null if \p M has
  /// nothing to track.
  static std::unique_ptr<IRTagTracker> createIfNeeded(Module &M, Pipeline P);

  IRTagTracker(Module &M, CarriedKinds Kinds, Pipeline P);
  ~IRTagTracker();

  /// False lets a hook return before it has looked for its context.
  static bool anyExists() { return NumAlive.load(std::memory_order_relaxed); }

  static IRTagTracker *get(LLVMContext &Ctx) {
    Context *C = Context::getIfExists(Ctx);
    return C && C->IRTracker ? &C->IRTracker->inScope() : nullptr;
  }

  Module &M;
  /// Without the built-in kinds.
  const CarriedKinds Kinds;
  const Pipeline Purpose;
  LoopTagTracker Loops;
  std::optional<IRTagAudit> Auditor;

  void created(Instruction &I);
  void forget(Instruction &I);
  void replacing(Instruction &From, Value &To);
  void erasing(Instruction &I);
  void emptyingDead(BasicBlock &BB) { DeadBlock = &BB; }
  void merge(Instruction &Kept, const Instruction &Equal);
  void fuse(Instruction &Whole, TagSet Part);
  void discard(Instruction &I);

  /// A pass opens a scope for each instruction, and rewrites few. So a scope
  /// begins with the first thing that happens in it.
  void deferScope(const Instruction &Source) {
    if (Scopes.empty()) {
      endRewrite();
      DeferredSource = &Source;
    } else {
      beginScope();
      addSource(Source);
    }
  }
  void endDeferredScope() {
    if (!std::exchange(DeferredSource, nullptr))
      endScope();
  }
  IRTagTracker &inScope() {
    if (const Instruction *Source = std::exchange(DeferredSource, nullptr)) {
      beginScope();
      addSource(*Source);
    }
    return *this;
  }

  void beginScope();
  void addSource(const Instruction &Source);
  void watchOperands(Instruction &User);
  void endScope();

  /// From here on, what was made so far is old code.
  void endRewrite() {
    if (!NewByAge.empty()) {
      closeOpenBlock();
      makeOld(0);
    } else if (OpenBlock) {
      OpenBlock = nullptr;
    }
    FirstAgeOfStep = NumNewLoads = 0;
    HasErased = false;
  }
  void endPass();

  TagSet tagsOf(const Instruction &I) const;

private:
  /// In all contexts. A thread always sees the one that it made.
  static inline std::atomic<unsigned> NumAlive = 0;

  struct NewInstruction {
    TagSet Tags;
    unsigned Age;
    bool IsClaimed = false;
  };

  struct Scope {
    explicit Scope(unsigned FirstAge) : FirstAge(FirstAge) {}

    unsigned FirstAge;
    TagSet Tags;
    /// Those of the conditional branches that it rewrites.
    TagSet Decisions;
    bool HasErasedDecision = false;
    /// Most scopes make nothing, so these are read only when one does.
    SmallVector<const Instruction *, 2> UnreadSources;
    Instruction *Watched = nullptr;
    SmallVector<Value *, 4> WatchedOperands;
  };

  DenseMap<Instruction *, NewInstruction> New;
  /// By age. Null for one that is gone, or that has become old code.
  SmallVector<Instruction *, 16> NewByAge;
  /// The age of the first instruction that was made since an erasure.
  unsigned FirstAgeOfStep = 0;
  unsigned NumNewLoads = 0;
  SmallVector<Scope, 2> Scopes;
  const Instruction *DeferredSource = nullptr;
  /// Whether new code took over from each replaced instruction.
  DenseMap<const Instruction *, bool> Replaced;
  /// Outside scopes, a rewrite ends with the erasure of old code.
  bool HasErased = false;

  /// A block whose terminator was erased before the new one was made.
  WeakVH OpenBlock;
  TagSet OpenBlockTags;

  /// Other dead blocks may still branch to it.
  WeakVH DeadBlock;

  bool awaitsTags(const Instruction &I) const;
  void give(Instruction &To, TagSet Tags);
  void readSources();
  void endBusyScope();
  void makeOld(unsigned FirstAge);

  // IRTagReplacement.cpp
  SmallVector<Instruction *, 8> newCodeBehind(Value &To) const;
  void inheritInductions(Instruction &From, PHINode &NewPhi);
  void replacedOperand(Instruction &User, Instruction &From, Value &To);

  // IRTagErasure.cpp
  SmallVector<Instruction *, 8> newCodeAround(Instruction &I) const;
  SmallVector<Instruction *, 8> newAccessesLike(const Instruction &I) const;
  SmallVector<Instruction *, 8> heirsOf(Instruction &I, bool WasReplaced) const;
  bool isDead(const BasicBlock &BB) const;
  void closeOpenBlock();
};

/// A branch or a switch that has a choice to make.
bool isDecision(const Instruction &I);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_IR_TAGS_IRTAGTRACKER_H
