//===- IRTagTracker.h - Tags in IR passes -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The rule: new code inherits the tags of the instruction whose uses or whose
/// place it takes, and those of the instructions that were folded into it.
///
/// The tracker knows nothing of any pass. It sees instructions made, replaced
/// and erased. Say that a pass rewrites
///
///   %a = shl i32 %x, 2, !t !{!"a"}
///   %b = mul i32 %a, 3, !t !{!"b"}      into      %n = mul i32 %x, 12
///
/// 1. created(%n): it is new code, and awaits its tags.
/// 2. replacing(%b, %n): the new code behind %n takes the uses of %b, and gets
///    "b". It reads %x where %b read %a, so %a was folded in, and it gets "a".
/// 3. erasing(%b), erasing(%a): their tags are placed already. An instruction
///    that has an effect, and was not replaced, would now look for heirs in the
///    new code around it.
/// 4. The rewrite ends with its scope or, outside scopes, when an erasure is
///    followed by new code. %n is then old code, and inherits nothing more.
///
/// That is good enough for plain tags. IRClaims.cpp has the rule for claims.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_IRTAGTRACKER_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_IRTAGTRACKER_H

#include "Core/Audit/IRTagAudit.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Throughline/Core/DeferredIRScope.h"

namespace llvm {

class PHINode;

namespace carry {

/// Hands the tags of replaced and erased IR instructions to new ones.
class IRTagTracker : public DeferredIRScope {
public:
  /// With \p MayDeleteEffects, a store or a call that is erased with no heir
  /// counts as dead. The optimizer does that, and code generation never.
  IRTagTracker(LLVMContext &Ctx, const KindTable &Kinds, IRTagAudit *Auditor,
               bool MayDeleteEffects)
      : DeferredIRScope(Ctx), Scratch(Context::get(Ctx).Scratch), Kinds(Kinds),
        Auditor(Auditor), MayDeleteEffects(MayDeleteEffects) {}

  void created(Instruction &I);
  void forget(Instruction &I);
  void replacing(Instruction &From, Value &To);
  void erasing(Instruction &I);
  void emptyingDead(BasicBlock &BB) { DeadBlock = &BB; }
  void merge(Instruction &Kept, const Instruction &Equal);
  void fuse(Instruction &Whole, TagSet Part);
  void discard(Instruction &I, Fate Why);
  /// Adds an attachment of a plain kind, and changes nothing else.
  void attach(Instruction &I, unsigned KindID, MDNode *Node);

  // IRClaims.cpp
  /// The running pass is known to keep claims true on old code and on clones.
  bool IsPassReviewed = false;
  /// The accesses that are made now may keep the claims that they inherit.
  bool IsVouching = false;
  void vouchFor(Instruction &I);
  void copied(Instruction &To);
  void cloned(Instruction &Copy, const Instruction &Original);
  /// \p I keeps only the claims that \p Voter has too.
  void vote(Instruction &I, TagSet Voter);
  void dropClaims(Instruction &I, StringRef Why);

  // IRPurposes.cpp
  void beginPurpose() { Purposes.emplace_back(); }
  void addPurpose(const Instruction &Source);
  void endPurpose();

  void deferScope(const Instruction &Source) {
    if (Scopes.empty()) {
      endRewrite();
      open(Source);
    } else {
      beginScope();
      addSource(Source);
    }
  }
  IRTagTracker &inScope() {
    if (const Instruction *Source = takeSource()) {
      beginScope();
      addSource(*Source);
    }
    return *this;
  }

  void beginScope();
  void addSource(const Instruction &Source);
  void watchOperands(Instruction &User);
  /// The scope's sources and erasures are all that its code stands for.
  void vouchForScope() { Scopes.back().IsVouchedFor = true; }
  void endScope();

  /// From here on, what was made so far is old code.
  void endRewrite() {
    assert(Scopes.empty() && "A rewrite outlasts its scopes");
    if (!NewByAge.empty() || OpenBlock || NumNewLoads || HasErased ||
        Scratch.hasTakenPlaces())
      dropRewrite();
  }

  /// The audit keeps sets until a pass ends, and nothing else past a rewrite.
  void freeSets() {
    if (Scopes.empty())
      Scratch.restart();
  }
  void endPass();

  TagSet tagsOf(const Instruction &I) const;
  TagSet objection() const {
    return Kinds.hasClaims() ? carry::objection(Scratch) : TagSet();
  }

private:
  Store &Scratch;
  const KindTable &Kinds;
  IRTagAudit *const Auditor;
  const bool MayDeleteEffects;

  struct NewInstruction {
    TagSet Tags;
    unsigned Age;
    bool HasInherited = false;
    bool IsProven = false;
    /// How many purposes were open when it was made, until the last one ends.
    unsigned NumPurposes = 0;
  };

  struct Scope {
    explicit Scope(unsigned FirstAge) : FirstAge(FirstAge) {}

    unsigned FirstAge;
    TagSet Tags;
    /// Those of the conditional branches that it rewrites.
    TagSet Decisions;
    bool HasErasedDecision = false;
    bool IsVouchedFor = false;
    /// Most scopes make nothing, so these are read only when one does.
    SmallVector<const Instruction *, 2> UnreadSources;
    Instruction *Watched = nullptr;
    SmallVector<Value *, 4> WatchedOperands;

    bool hasNewOperand() const;
  };

  DenseMap<Instruction *, NewInstruction> New;
  /// By age. Null for one that is gone, or that has become old code.
  SmallVector<Instruction *, 16> NewByAge;
  /// The age of the first instruction that was made since an erasure.
  unsigned FirstAgeOfStep = 0;
  unsigned NumNewLoads = 0;
  SmallVector<Scope, 2> Scopes;
  /// Whether new code took over from each replaced instruction.
  DenseMap<const Instruction *, bool> Replaced;
  /// Outside scopes, a rewrite ends with the erasure of old code.
  bool HasErased = false;

  /// A block whose terminator was erased before the new one was made.
  WeakVH OpenBlock;
  TagSet OpenBlockTags;

  /// Other dead blocks may still branch to it.
  WeakVH DeadBlock;

  SmallPtrSet<Instruction *, 8> Unproven;

  /// A node for each kind. They outlast rewrites, and sets do not.
  SmallVector<SmallMapVector<unsigned, MDNode *, 2>, 2> Purposes;
  /// They leave nothing to their heirs, so the purposes come first.
  SmallPtrSet<const Instruction *, 4> Discarded;
  void servePurpose(Instruction &I);
  void servePurposesBefore(const Instruction &Gone);

  bool awaitsTags(const Instruction &I) const;
  void setTags(Instruction &I, TagSet Tags);
  void give(Instruction &To, TagSet Tags);
  void readSources();
  void endBusyScope();
  LLVM_ATTRIBUTE_NOINLINE void dropRewrite();
  void makeOld(unsigned FirstAge);

  // IRClaims.cpp
  void needsProof(Instruction &I);
  void proveParts(Instruction &Old);
  void doubtPieces(ArrayRef<Instruction *> Code);
  void dropUnprovenClaims();

  // IRTagReplacement.cpp
  SmallVector<Instruction *, 8> newCodeBehind(Value &To) const;
  void inheritInductions(Instruction &From, PHINode &NewPhi);
  void replacedOperand(Instruction &User, Instruction &From, Value &To);

  // IRTagErasure.cpp
  SmallVector<Instruction *, 8> newCodeAround(Instruction &I) const;
  SmallVector<Instruction *, 8> newAccessesLike(const Instruction &I) const;
  SmallVector<Instruction *, 8> heirsOf(Instruction &I, bool WasReplaced) const;
  void addErasedToScope(const Instruction &I, TagSet Tags, bool WasReplaced);
  bool isDead(const BasicBlock &BB) const;
  void closeOpenBlock();
  void findNewCondition(Instruction &Old);
};

/// A branch or a switch that has a choice to make.
bool isDecision(const Instruction &I);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_IRTAGTRACKER_H
