//===- IRTagErasure.cpp - The heirs of an erased instruction --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// When an instruction is erased:
///
/// 1. Its heirs get its tags. One that was replaced by new code may have more
///    heirs around it. One that was not has heirs only if it had an effect, or
///    is a load in a scope. Any other is dead code.
/// 2. A terminator leaves its block open, and what ends the block next
/// inherits.
/// 3. The open scope takes its tags, for new code that replaces nothing.
/// 4. The audit hears whether any of this explains the erasure.
///
//===----------------------------------------------------------------------===//

#include "Core/Audit/TagAudit.h"
#include "IRTagTracker.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/GlobalObject.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Debug.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;

#define DEBUG_TYPE "carry-ir"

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
           (!isa<BranchInst, ReturnInst>(I) ||
            Heir->getParent() == I.getParent());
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

void IRTagTracker::addErasedToScope(const Instruction &I, TagSet Tags,
                                    bool WasReplaced) {
  Scope &Open = Scopes.back();
  // A condition that dies with its branch is folded into what now decides.
  Open.HasErasedDecision |= isDecision(I);
  if (isDecision(I) || (Open.HasErasedDecision && !WasReplaced &&
                        isa<CmpInst, SelectInst, BinaryOperator>(I)))
    Open.Decisions = Open.Decisions.fusedWith(workOf(Tags));
  Open.Tags = Open.Tags.fusedWith(workOf(Tags));
}

/// Whether \p Made, which stands for another access, may stand for \p Old too.
static bool mayBeMerged(const Instruction &Old, const Instruction &Made) {
  auto ObjectOf = [](const Instruction &I) -> const Value * {
    auto *Move = dyn_cast<MemIntrinsic>(&I);
    const Value *To =
        Move ? Move->getRawDest() : getLoadStorePointerOperand(&I);
    return To ? dyn_cast<GlobalObject>(To->stripInBoundsOffsets()) : nullptr;
  };
  // Two stores have one object, or neither has a global.
  return isa<StoreInst, MemIntrinsic>(Old) && ObjectOf(Old) == ObjectOf(Made);
}

/// No hook sees `setCondition`. It shows in a condition that dies while the
/// branch after it has a new one.
void IRTagTracker::findNewCondition(Instruction &Old) {
  auto *Branch = dyn_cast_or_null<BranchInst>(
      versions::terminatorOrNull(*Old.getParent()));
  if (!Branch || !Branch->isConditional() || Replaced.contains(&Old) ||
      !isa<CmpInst, BinaryOperator>(Old) || !Old.getType()->isIntegerTy(1) ||
      New.contains(Branch))
    return;
  auto *Condition = dyn_cast_or_null<Instruction>(Branch->getOperand(0));
  if (Condition && awaitsTags(*Condition))
    replacing(Old, *Condition);
}

void IRTagTracker::erasing(Instruction &I) {
  if (awaitsTags(I))
    return;
  if (!Discarded.empty())
    servePurposesBefore(I);
  readSources();
  closeOpenBlock();
  if (!NewByAge.empty())
    findNewCondition(I);
  HasErased = true;
  std::optional<TagSet> Read;
  auto Tags = [&] { return Read ? *Read : Read.emplace(tagsOf(I)); };

  bool WasReplaced = Replaced.contains(&I);
  bool IsUnreachable = isDead(*I.getParent());
  bool HadWork = !isStrippedCall(I) && !isHint(I) && !IsUnreachable;
  bool HasEffect = HadWork && (I.mayHaveSideEffects() || I.isTerminator());

  // Step 1.
  bool HasHeirs = Replaced.lookup(&I);
  SmallVector<Instruction *, 8> Heirs;
  if (WasReplaced ? HasHeirs : HasEffect)
    Heirs = heirsOf(I, WasReplaced);
  else if (!WasReplaced && isa<LoadInst>(I) && !Scopes.empty())
    Heirs = newAccessesLike(I);
  // A call may be built anew with no result.
  else if (HadWork && isRealCall(&I))
    copy_if(heirsOf(I, /*WasReplaced=*/true), std::back_inserter(Heirs),
            isRealCall);
  for (Instruction *Heir : Heirs)
    give(*Heir, Tags());
  HasHeirs |= !Heirs.empty();
  if (!Unproven.empty())
    proveParts(I);
  LLVM_DEBUG(dbgs() << "carry: an erased " << I.getOpcodeName() << " has "
                    << Heirs.size() << " heirs around it\n");

  // Step 2.
  bool OpensBlock = I.isTerminator() && &I.getParent()->back() == &I &&
                    (WasReplaced ? HasHeirs : !isStrippedCall(I));
  if (OpensBlock) {
    OpenBlock = I.getParent();
    OpenBlockTags = Tags();
  }

  // Step 3.
  if (!Scopes.empty() && HadWork && (HasHeirs || !WasReplaced) &&
      (isDecision(I) || !I.isTerminator()))
    addErasedToScope(I, Tags(), WasReplaced);

  // Step 4.
  if (!Auditor)
    return;
  auto MayStandForIt = [&](Instruction *Made) {
    return awaitsTags(*Made) ? !Auditor->passAddsCode() : mayBeMerged(I, *Made);
  };
  if (IsUnreachable)
    Auditor->erasing(I, Erasure::Unreachable);
  else if (HasHeirs || WasReplaced || OpensBlock)
    Auditor->erasing(I, Erasure::Explained);
  else if (MayDeleteEffects && HasEffect && !I.isTerminator() &&
           none_of(newAccessesLike(I), MayStandForIt))
    Auditor->erasing(I, Erasure::Deleted);
  else
    Auditor->erasing(I, Erasure::Unexplained);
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
