//===- IRTagErasure.cpp - The heirs of an erased instruction --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IRTagTracker.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/TagAudit.h"

using namespace llvm;
using namespace llvm::carry;

/// The new instructions that control flow joins to \p I by new code only.
SmallVector<Instruction *, 8>
IRTagTracker::newCodeAround(Instruction &I) const {
  SmallVector<Instruction *, 8> Code, Pending = {&I};
  SmallPtrSet<Instruction *, 8> Seen = {&I};
  auto Visit = [&](Instruction *Next) {
    if (!Next || !Seen.insert(Next).second)
      return;
    auto It = New.find(Next);
    if (It != New.end())
      Code.push_back(Next);
    if (It != New.end() || Replaced.contains(Next))
      Pending.push_back(Next);
  };
  while (!Pending.empty()) {
    Instruction *At = Pending.pop_back_val();
    Visit(At->getPrevNode());
    Visit(At->getNextNode());
    if (!At->getPrevNode())
      for (User *U : At->getParent()->users())
        if (auto *Branch = dyn_cast<Instruction>(U);
            Branch && Branch->getParent())
          Visit(Branch);
    if (At != &I && At->isTerminator())
      for (Value *Operand : At->operand_values())
        if (auto *BB = dyn_cast_or_null<BasicBlock>(Operand);
            BB && !BB->empty())
          Visit(&BB->front());
  }
  return Code;
}

/// What the last step of the rewrite made that uses memory as \p I does.
SmallVector<Instruction *, 8>
IRTagTracker::newAccessesLike(const Instruction &I) const {
  SmallVector<Instruction *, 8> Accesses;
  for (Instruction *Made : drop_begin(NewByAge, FirstAgeOfStep))
    if (Made && !isStrippedCall(*Made) && !isHint(*Made) &&
        (I.mayWriteToMemory() ? Made->mayWriteToMemory()
                              : Made->mayReadFromMemory()))
      Accesses.push_back(Made);
  return Accesses;
}

SmallVector<Instruction *, 8> IRTagTracker::heirsOf(Instruction &I,
                                                    bool WasReplaced) const {
  SmallVector<Instruction *, 8> Around = newCodeAround(I), Heirs;
  copy_if(Around, std::back_inserter(Heirs), [&](Instruction *Heir) {
    return awaitsTags(*Heir) && !isa<UnreachableInst>(Heir) &&
           (WasReplaced || !isa<PHINode>(Heir)) &&
           (!isa<BranchInst>(I) || Heir->getParent() == I.getParent());
  });
  if (WasReplaced || I.isTerminator() || !I.mayWriteToMemory())
    return Heirs;

  auto Writes = [](Instruction *Heir) { return Heir->mayWriteToMemory(); };
  if (any_of(Heirs, Writes))
    return Heirs;
  // A store that stood for several is wherever the rewrite put it.
  if (!Scopes.empty() && isa<StoreInst, MemIntrinsic>(I))
    return newAccessesLike(I);
  // The code that replaced its user may have taken over its effect too.
  if (Heirs.empty())
    copy_if(Around, std::back_inserter(Heirs), Writes);
  else if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
    Heirs.clear();
  return Heirs;
}

bool IRTagTracker::isDead(const BasicBlock &BB) const {
  return &BB == DeadBlock ||
         (BB.getParent() && pred_empty(&BB) && !BB.isEntryBlock());
}

void IRTagTracker::erasing(Instruction &I) {
  Loops.erasing(I);
  if (awaitsTags(I))
    return;
  readSources();
  closeOpenBlock();
  HasErased = true;

  auto Replacement = Replaced.find(&I);
  bool WasReplaced = Replacement != Replaced.end();
  bool HasHeirs = WasReplaced && Replacement->second;
  bool IsUnreachable = isDead(*I.getParent());
  bool IsJustGone = isStrippedCall(I) || isHint(I) || IsUnreachable;
  bool HasEffect = !IsJustGone && (I.mayHaveSideEffects() || I.isTerminator());

  // Code that had no effect and was not replaced is just dead.
  SmallVector<Instruction *, 8> Heirs;
  if (WasReplaced ? HasHeirs : HasEffect)
    Heirs = heirsOf(I, WasReplaced);
  else if (!WasReplaced && isa<LoadInst>(I) && !Scopes.empty())
    Heirs = newAccessesLike(I);
  std::optional<TagSet> Read;
  auto Tags = [&] { return Read ? *Read : Read.emplace(tagsOf(I)); };
  for (Instruction *Heir : Heirs)
    give(*Heir, Tags());
  HasHeirs |= !Heirs.empty();

  bool OpensBlock = I.isTerminator() && &I.getParent()->back() == &I &&
                    (WasReplaced ? HasHeirs : !isStrippedCall(I));
  if (OpensBlock) {
    OpenBlock = I.getParent();
    OpenBlockTags = Tags();
  }

  if (!Scopes.empty() && !IsJustGone && (HasHeirs || !WasReplaced)) {
    Scope &Open = Scopes.back();
    // A condition that dies with its branch is folded into what now decides.
    Open.HasErasedDecision |= isDecision(I);
    if (isDecision(I) || (Open.HasErasedDecision && !WasReplaced &&
                          isa<CmpInst, SelectInst, BinaryOperator>(I)))
      Open.Decisions = Open.Decisions.fusedWith(workOf(Tags()));
    if (isDecision(I) || !I.isTerminator())
      Open.Tags = Open.Tags.fusedWith(workOf(Tags()));
  }

  if (!Auditor)
    return;
  // Code generation deletes no effects, but the optimizer does.
  bool IsDeleted = Purpose == Pipeline::Optimizer && HasEffect &&
                   !I.isTerminator() && newAccessesLike(I).empty();
  Auditor->erasing(I, IsUnreachable ? Erasure::Unreachable
                      : HasHeirs || WasReplaced || OpensBlock
                          ? Erasure::Explained
                      : IsDeleted ? Erasure::Deleted
                                  : Erasure::Unexplained);
}

void IRTagTracker::closeOpenBlock() {
  auto *BB = cast_or_null<BasicBlock>(OpenBlock);
  if (!BB)
    return;
  OpenBlock = nullptr;
  for (Instruction &I : reverse(*BB)) {
    if (!awaitsTags(I))
      break;
    give(I, OpenBlockTags);
  }
}
