//===- IRTagTracker.cpp - Tags in the back end's IR passes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IRTagTracker.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/FoldedParts.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TagAudit.h"
#include "llvm/IR/TagMetadata.h"

using namespace llvm;
using namespace llvm::carry;

namespace {

struct IRGraph {
  using Node = Value;
  const IRTagTracker &Tracker;

  SmallVector<Value *, 4> inputsOf(Value *V) const {
    SmallVector<Value *, 4> Inputs;
    copy_if(cast<Instruction>(V)->operand_values(), std::back_inserter(Inputs),
            [](Value *Input) { return Input; });
    return Inputs;
  }
  const void *identityOf(Value *V) const { return V; }
  bool isLiteral(Value *V) const {
    return isa<ConstantData, BasicBlock, Function, MetadataAsValue>(V);
  }
  bool isFixed(Value *) const { return false; }
  bool isOpaque(Value *V) const {
    auto *I = dyn_cast<Instruction>(V);
    return !I || isa<PHINode, AllocaInst>(I) || I->mayHaveSideEffects() ||
           (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
  }
  bool isShared(Value *V) const { return !V->hasOneUse(); }
  unsigned memoryUseOf(Value *V) const {
    auto *I = dyn_cast<Instruction>(V);
    return !I ? NoMemory
              : (I->mayReadFromMemory() ? Loads : NoMemory) |
                    (I->mayWriteToMemory() ? Stores : NoMemory);
  }
  TagSet tagsOf(Value *V) const {
    return Tracker.tagsOf(*cast<Instruction>(V));
  }
  void absorbed(Value *) const {}
  void gaveUpAt(Value *) const {}
};

} // namespace

IRTagTracker::IRTagTracker(Module &M, CarriedKinds Tracked)
    : M(M), Kinds(std::move(Tracked)) {
  if (Audit *A = Context::get(M.getContext()).getAudit())
    Auditor.emplace(*A, M, Kinds);
}

TagSet IRTagTracker::tagsOf(const Instruction &I) const {
  auto It = New.find(&I);
  if (It != New.end() && It->second.IsClaimed)
    return It->second.Tags;
  TagSet Tags = readTags(I, Kinds);
  // A new access has no say until it stands for an old one.
  return It != New.end() && Tags.empty() ? TagSet() : Tags;
}

bool IRTagTracker::awaitsTags(const Instruction &I) const {
  auto It = New.find(&I);
  return It != New.end() && !It->second.IsClaimed;
}

void IRTagTracker::give(Instruction &To, TagSet Tags) {
  if (isa<DbgInfoIntrinsic>(To))
    return;
  Tags = tagsOf(To).fusedWith(roleOf(To) == Role::Access ? Tags
                                                         : abstaining(Tags));
  NewInstruction &Entry = New.find(&To)->second;
  Entry.Tags = Tags;
  Entry.IsClaimed = true;
  writeTags(To, Kinds, Tags);
}

void IRTagTracker::created(Instruction &I) {
  if (HasErased && !OpenBlock && Scopes.empty())
    endRewrite();
  New[&I] = {TagSet(), NextAge++};
}

void IRTagTracker::forget(Instruction &I) {
  New.erase(&I);
  Replaced.erase(&I);
}

/// The new instructions that compute \p To, oldest first.
SmallVector<Instruction *, 8> IRTagTracker::newCodeBehind(Value &To) const {
  SmallVector<Instruction *, 8> Code;
  SmallPtrSet<Value *, 8> Seen;
  auto Visit = [&](Value *V) {
    auto *I = dyn_cast_or_null<Instruction>(V);
    if (I && New.contains(I) && Seen.insert(I).second)
      Code.push_back(I);
  };
  Visit(&To);
  for (size_t Next = 0; Next != Code.size(); ++Next)
    for (Value *Operand : Code[Next]->operand_values())
      Visit(Operand);
  sort(Code, [&](Instruction *A, Instruction *B) {
    return New.find(A)->second.Age < New.find(B)->second.Age;
  });
  return Code;
}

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
    if (It != New.end() || Replaced.contains(Next) ||
        isa<DbgInfoIntrinsic>(Next))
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

/// Strength reduction computes with new induction variables what the old code
/// computed from the phis of the same loop header.
static void linkInductions(FoldedParts<IRGraph> &Fold,
                           ArrayRef<Instruction *> Code) {
  for (Instruction *I : Code)
    if (isa<PHINode>(I) && I->getParent())
      for (PHINode &Phi : I->getParent()->phis())
        if (!Fold.isKnown(&Phi))
          Fold.addCommonInput(&Phi);
}

/// A new induction variable takes over from the old ones that \p From was
/// computed from.
void IRTagTracker::inheritInductions(Instruction &From, PHINode &NewPhi) {
  constexpr size_t MostSteps = 16;
  auto StepOf = [](PHINode &Phi) -> Instruction * {
    for (User *U : Phi.users())
      if (is_contained(Phi.incoming_values(), U))
        return cast<Instruction>(U);
    return nullptr;
  };
  SmallSetVector<Instruction *, 8> Cone;
  Cone.insert(&From);
  for (size_t Next = 0; Next != Cone.size() && Next != MostSteps; ++Next) {
    auto *Old = dyn_cast<PHINode>(Cone[Next]);
    if (!Old && !Cone[Next]->mayReadOrWriteMemory())
      for (Value *Operand : Cone[Next]->operand_values())
        if (auto *I = dyn_cast_or_null<Instruction>(Operand))
          Cone.insert(I);
    if (!Old || Old->getParent() != NewPhi.getParent() || New.contains(Old))
      continue;
    Instruction *OldStep = StepOf(*Old), *NewStep = StepOf(NewPhi);
    if (!OldStep || !New.contains(NewStep))
      continue;
    give(NewPhi, tagsOf(*Old));
    give(*NewStep, workOf(tagsOf(*OldStep)));
  }
}

void IRTagTracker::replacing(Instruction &From, Value &To) {
  // What has no tags yet leaves its heirs waiting too.
  if (awaitsTags(From))
    return;
  SmallVector<Instruction *, 8> Code = newCodeBehind(To);
  // New code that reads the old value wraps it, and does not replace it.
  if (is_contained(Code, &From) || any_of(Code, [&](Instruction *I) {
        return is_contained(I->operand_values(), &From);
      }))
    return;
  Replaced[&From] |= !Code.empty();
  if (Code.empty()) {
    auto *Equal = dyn_cast<Instruction>(&To);
    if (Equal && Equal->isIdenticalToWhenDefined(&From))
      merge(*Equal, From);
    else if (Auditor)
      note(tagsOf(From), Fate::FoldedAway);
    return;
  }

  IRGraph Graph{*this};
  FoldedParts<IRGraph> Fold(Graph, /*FoldsFixed=*/false);
  for (Instruction *I : Code)
    Fold.addResult(I, Graph.memoryUseOf(I), Graph.inputsOf(I));
  linkInductions(Fold, Code);
  if (!isa<PHINode>(From))
    for (Value *Input : Graph.inputsOf(&From))
      Fold.search(Input);
  TagSet Tags = tagsOf(From);
  for (const auto &R : Fold.results())
    give(*cast<Instruction>(R.N),
         R.IsOtherAccess && R.N != &To ? R.Parts : Tags.fusedWith(R.Parts));
  for (Instruction *I : Code)
    if (auto *Phi = dyn_cast<PHINode>(I))
      inheritInductions(From, *Phi);
}

void IRTagTracker::merge(Instruction &Kept, const Instruction &Equal) {
  TagSet Tags = tagsOf(Kept).mergedWith(tagsOf(Equal));
  if (auto It = New.find(&Kept); It != New.end())
    It->second = {Tags, It->second.Age, /*IsClaimed=*/true};
  writeTags(Kept, Kinds, Tags);
  Replaced.try_emplace(&Equal, false);
}

void IRTagTracker::erasing(Instruction &I) {
  auto Own = New.find(&I);
  if (Own != New.end() && !Own->second.IsClaimed)
    return;
  closeOpenBlock();
  HasErased = true;

  auto Replacement = Replaced.find(&I);
  bool WasReplaced = Replacement != Replaced.end();
  bool HasHeirs = WasReplaced && Replacement->second;

  // Code that had no effect and was not replaced is just dead.
  bool IsExpanded =
      WasReplaced
          ? HasHeirs
          : !isStrippedCall(I) && (I.mayHaveSideEffects() || I.isTerminator());
  if (IsExpanded) {
    TagSet Tags = tagsOf(I);
    SmallVector<Instruction *, 8> Around = newCodeAround(I), Heirs;
    copy_if(Around, std::back_inserter(Heirs), [&](Instruction *Heir) {
      return awaitsTags(*Heir) &&
             (!isa<BranchInst>(I) || Heir->getParent() == I.getParent());
    });
    // The code that replaced its user may have taken over its effect too.
    if (Heirs.empty() && !WasReplaced && I.mayWriteToMemory())
      copy_if(Around, std::back_inserter(Heirs),
              [](Instruction *Heir) { return Heir->mayWriteToMemory(); });
    for (Instruction *Heir : Heirs)
      give(*Heir, Tags);
    HasHeirs |= !Heirs.empty();
    if (I.isTerminator() && &I.getParent()->back() == &I) {
      OpenBlock = I.getParent();
      OpenBlockTags = Tags;
    }
  }
  if (!Scopes.empty() && (HasHeirs || !WasReplaced))
    Scopes.back().Tags = Scopes.back().Tags.fusedWith(workOf(tagsOf(I)));
  if (Auditor)
    Auditor->erasing(I, HasHeirs || WasReplaced);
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

void IRTagTracker::beginScope() {
  if (Scopes.empty())
    endRewrite();
  Scopes.push_back({NextAge, TagSet()});
}

void IRTagTracker::addSource(const Instruction &Source) {
  Scopes.back().Tags = Scopes.back().Tags.fusedWith(tagsOf(Source));
}

void IRTagTracker::endScope() {
  closeOpenBlock();
  Scope Ended = Scopes.pop_back_val();
  for (auto &[I, Entry] : New)
    if (!Entry.IsClaimed && Entry.Age >= Ended.FirstAge)
      give(*I, Ended.Tags);
  if (Scopes.empty())
    endRewrite();
}

void IRTagTracker::endRewrite() {
  closeOpenBlock();
  New.clear();
  HasErased = false;
}

void IRTagTracker::endPass() {
  endRewrite();
  Replaced.clear();
}
