//===- IRTagTracker.cpp - New code, and the scopes that make it -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IRTagTracker.h"
#include "Core/Audit/TagAudit.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace llvm::carry;

#define DEBUG_TYPE "carry-ir"

STATISTIC(NumGifts, "Number of times that a new IR instruction inherited");
STATISTIC(NumMerges, "Number of equal IR instructions whose tags were merged");

LLVM_THREAD_LOCAL DeferredIRScope *DeferredIRScope::OfThread;

bool carry::isDecision(const Instruction &I) {
  auto *Branch = dyn_cast<BranchInst>(&I);
  bool HasCondition = Branch ? Branch->isConditional() : isa<SwitchInst>(I);
  return HasCondition && !isa_and_nonnull<Constant>(I.getOperand(0));
}

TagSet IRTagTracker::tagsOf(const Instruction &I) const {
  auto It = New.find(&I);
  if (It != New.end() && It->second.HasInherited)
    return It->second.Tags;
  TagSet Tags = readPackedTags(Scratch, I, Kinds);
  // A new access has no say until it stands for an old one.
  return It != New.end() && Tags.empty() ? TagSet() : Tags;
}

bool IRTagTracker::awaitsTags(const Instruction &I) const {
  auto It = New.find(&I);
  return It != New.end() && !It->second.HasInherited;
}

void IRTagTracker::setTags(Instruction &I, TagSet Tags) {
  bool IsPacked = writeTags(I, Kinds, Tags);
  auto Own = New.find(&I);
  if (Own == New.end())
    return;
  // Packs count as one tag each, so that a long row of gifts stays linear.
  Own->second.Tags = IsPacked ? readPackedTags(Scratch, I, Kinds) : Tags;
  Own->second.HasInherited = true;
}

void IRTagTracker::give(Instruction &To, TagSet Tags) {
  assert(New.contains(&To) && "Only new code inherits");
  ++NumGifts;
  Tags = tagsOf(To).fusedWith(roleOf(To) == Role::Access ? Tags
                                                         : abstaining(Tags));
  setTags(To, Tags);
  needsProof(To);
  LLVM_DEBUG(dbgs() << "carry: a new " << To.getOpcodeName() << " has "
                    << Tags.tags().size() << " tags\n");
}

void IRTagTracker::created(Instruction &I) {
  if (HasErased && !Scopes.empty()) {
    HasErased = false;
    FirstAgeOfStep = NewByAge.size();
  } else if (HasErased && !OpenBlock) {
    endRewrite();
  }
  readSources();
  New[&I] = {TagSet(), unsigned(NewByAge.size()), false, IsVouching,
             unsigned(Purposes.size())};
  NewByAge.push_back(&I);
  NumNewLoads += isa<LoadInst>(I);
}

void IRTagTracker::forget(Instruction &I) {
  if (auto It = New.find(&I); It != New.end()) {
    NewByAge[It->second.Age] = nullptr;
    New.erase(It);
  }
  Replaced.erase(&I);
  if (!Unproven.empty())
    Unproven.erase(&I);
  if (!Discarded.empty())
    Discarded.erase(&I);
  for (Scope &Open : Scopes) {
    erase(Open.UnreadSources, &I);
    std::replace(Open.WatchedOperands.begin(), Open.WatchedOperands.end(),
                 static_cast<Value *>(&I), static_cast<Value *>(nullptr));
    if (Open.Watched == &I)
      Open.Watched = nullptr;
  }
}

void IRTagTracker::merge(Instruction &Kept, const Instruction &Equal) {
  ++NumMerges;
  Replaced.try_emplace(&Equal, false);
  auto Own = New.find(&Kept);
  if (Own == New.end() && !Kinds.hasClaims()) {
    for (auto [Kind, Node] : Kinds.attachedTo(Equal))
      Kept.setMetadata(Kind->ID, uniteNodes(Kept.getMetadata(Kind->ID), Node));
    return;
  }
  // A new instruction stands for nothing until it stands for the first one.
  TagSet Tags = tagsOf(Kept);
  Tags = awaitsTags(Kept) && Tags.empty() ? tagsOf(Equal)
                                          : Tags.mergedWith(tagsOf(Equal));
  if (awaitsTags(Kept))
    needsProof(Kept);
  setTags(Kept, Tags);
}

void IRTagTracker::fuse(Instruction &Whole, TagSet Part) {
  if (New.contains(&Whole))
    give(Whole, Part);
  else if (Part.getStorage())
    writeTags(Whole, Kinds, tagsOf(Whole).fusedWith(Part));
}

void IRTagTracker::discard(Instruction &I, Fate Why) {
  if (Auditor)
    note(tagsOf(I), Why);
  writeTags(I, Kinds, TagSet());
  if (!Purposes.empty())
    Discarded.insert(&I);
  if (auto Own = New.find(&I); Own != New.end())
    Own->second.Tags = TagSet();
}

void IRTagTracker::attach(Instruction &I, unsigned KindID, MDNode *Node) {
  MDNode *Old = I.getMetadata(KindID), *Both = uniteNodes(Old, Node);
  I.setMetadata(KindID, Old && insideObjection(*Old) && !insideObjection(*Both)
                            ? asObjection(Both)
                            : Both);
  if (auto Own = New.find(&I); Own != New.end() && Own->second.HasInherited)
    Own->second.Tags = readPackedTags(Scratch, I, Kinds);
}

void IRTagTracker::beginScope() {
  if (Scopes.empty())
    endRewrite();
  FirstAgeOfStep = NewByAge.size();
  Scopes.emplace_back(FirstAgeOfStep);
}

void IRTagTracker::addSource(const Instruction &Source) {
  Scopes.back().UnreadSources.push_back(&Source);
  if (NewByAge.size() > Scopes.back().FirstAge)
    readSources();
}

void IRTagTracker::readSources() {
  for (Scope &Open : Scopes) {
    for (const Instruction *Source : Open.UnreadSources) {
      TagSet Tags = tagsOf(*Source);
      Open.Tags = Open.Tags.fusedWith(Tags);
      if (isDecision(*Source))
        Open.Decisions = Open.Decisions.fusedWith(Tags);
    }
    Open.UnreadSources.clear();
  }
}

void IRTagTracker::watchOperands(Instruction &User) {
  Scope &Open = Scopes.back();
  Open.Watched = &User;
  for (Value *Operand : User.operand_values())
    Open.WatchedOperands.push_back(dyn_cast<Instruction>(Operand));
}

bool IRTagTracker::Scope::hasNewOperand() const {
  return Watched &&
         any_of(zip(WatchedOperands, Watched->operand_values()), [](auto Pair) {
           auto [Old, Now] = Pair;
           return Old && Old != Now;
         });
}

void IRTagTracker::endScope() {
  assert(!Scopes.empty() && "Scopes must nest");
  if (NewByAge.empty() && !OpenBlock && !Scopes.back().hasNewOperand())
    Scopes.pop_back();
  else
    endBusyScope();
  if (Scopes.empty())
    endRewrite();
}

void IRTagTracker::endBusyScope() {
  closeOpenBlock();
  Scope Ended = Scopes.pop_back_val();
  if (Ended.Watched)
    for (auto [Old, Now] :
         zip(Ended.WatchedOperands, Ended.Watched->operand_values()))
      if (Old && Old != Now)
        replacedOperand(*Ended.Watched, *cast<Instruction>(Old), *Now);

  for (Instruction *I : drop_begin(NewByAge, Ended.FirstAge)) {
    if (!I)
      continue;
    bool StandsForScope = awaitsTags(*I);
    if (StandsForScope)
      give(*I, Ended.Tags);
    if (Ended.IsVouchedFor && roleOf(*I) == Role::Access) {
      vote(*I, Ended.Tags);
      if (Auditor && StandsForScope && Ended.Tags.empty())
        Auditor->added(*I);
    }
    if (!Ended.Decisions.empty() && (isa<SelectInst>(I) || isDecision(*I)))
      give(*I, Ended.Decisions);
  }
  makeOld(Ended.FirstAge);
}

void IRTagTracker::makeOld(unsigned FirstAge) {
  assert(FirstAge <= NewByAge.size() && "Code became old inside its scope");
  if (!Unproven.empty())
    doubtPieces(ArrayRef(NewByAge).drop_front(FirstAge));
  for (Instruction *I : drop_begin(NewByAge, FirstAge)) {
    if (!I)
      continue;
    if (!Purposes.empty())
      servePurpose(*I);
    if (Auditor && awaitsTags(*I) && tagsOf(*I).empty())
      Auditor->unexplained(*I);
    New.erase(I);
  }
  NewByAge.truncate(FirstAge);
  FirstAgeOfStep = std::min(FirstAgeOfStep, FirstAge);
}

void IRTagTracker::dropRewrite() {
  if (!NewByAge.empty()) {
    closeOpenBlock();
    makeOld(0);
  } else if (OpenBlock) {
    OpenBlock = nullptr;
  }
  FirstAgeOfStep = NumNewLoads = 0;
  HasErased = false;
  if (!Auditor)
    freeSets();
}

void IRTagTracker::endPass() {
  // A rewrite may run passes of its own.
  if (Scopes.empty())
    endRewrite();
  DeadBlock = nullptr;
  if (!Unproven.empty())
    dropUnprovenClaims();
  if (!Replaced.empty())
    Replaced.clear();
}
