//===- IRTagTracker.cpp - New code, and the scopes that make it -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IRTagTracker.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TagAudit.h"
#include "llvm/IR/TagMetadata.h"

using namespace llvm;
using namespace llvm::carry;

bool carry::isDecision(const Instruction &I) {
  auto *Branch = dyn_cast<BranchInst>(&I);
  bool HasCondition = Branch ? Branch->isConditional() : isa<SwitchInst>(I);
  return HasCondition && !isa_and_nonnull<Constant>(I.getOperand(0));
}

std::unique_ptr<IRTagTracker> IRTagTracker::createIfNeeded(Module &M,
                                                           Pipeline P) {
  CarriedKinds Kinds = getCarriedKinds(M);
  if (get(M.getContext()) ||
      (Kinds.empty() && !LoopTagTracker::mayHaveRequests(M, P)))
    return nullptr;
  return std::make_unique<IRTagTracker>(M, std::move(Kinds), P);
}

static CarriedKinds withoutBuiltIn(CarriedKinds Kinds) {
  erase_if(Kinds, [](const CarriedKind &Kind) { return Kind.isBuiltIn(); });
  return Kinds;
}

IRTagTracker::IRTagTracker(Module &M, CarriedKinds All, Pipeline P)
    : M(M), Kinds(withoutBuiltIn(All)), Purpose(P), Loops(M, All, P) {
  Context &C = Context::get(M.getContext());
  if (C.getAudit())
    Auditor.emplace(*C.getAudit(), M, Kinds);
  C.IRTracker = this;
  ++NumAlive;
}

IRTagTracker::~IRTagTracker() {
  Context::get(M.getContext()).IRTracker = nullptr;
  --NumAlive;
}

TagSet IRTagTracker::tagsOf(const Instruction &I) const {
  auto It = New.find(&I);
  if (It != New.end() && It->second.IsClaimed)
    return It->second.Tags;
  TagSet Tags = readTags(I, Kinds, /*OpensNested=*/false);
  // A new access has no say until it stands for an old one.
  return It != New.end() && Tags.empty() ? TagSet() : Tags;
}

bool IRTagTracker::awaitsTags(const Instruction &I) const {
  auto It = New.find(&I);
  return It != New.end() && !It->second.IsClaimed;
}

void IRTagTracker::give(Instruction &To, TagSet Tags) {
  Tags = tagsOf(To).fusedWith(roleOf(To) == Role::Access ? Tags
                                                         : abstaining(Tags));
  NewInstruction &Entry = New.find(&To)->second;
  Entry.Tags = Tags;
  Entry.IsClaimed = true;
  writeTags(To, Kinds, Tags);
}

void IRTagTracker::created(Instruction &I) {
  Loops.created(I);
  if (HasErased && !Scopes.empty()) {
    HasErased = false;
    FirstAgeOfStep = NewByAge.size();
  } else if (HasErased && !OpenBlock) {
    endRewrite();
  }
  readSources();
  New[&I] = {TagSet(), unsigned(NewByAge.size())};
  NewByAge.push_back(&I);
  NumNewLoads += isa<LoadInst>(I);
}

void IRTagTracker::forget(Instruction &I) {
  if (auto It = New.find(&I); It != New.end()) {
    NewByAge[It->second.Age] = nullptr;
    New.erase(It);
  }
  Replaced.erase(&I);
  for (Scope &Open : Scopes) {
    erase(Open.UnreadSources, &I);
    std::replace(Open.WatchedOperands.begin(), Open.WatchedOperands.end(),
                 static_cast<Value *>(&I), static_cast<Value *>(nullptr));
    if (Open.Watched == &I)
      Open.Watched = nullptr;
  }
}

void IRTagTracker::merge(Instruction &Kept, const Instruction &Equal) {
  Replaced.try_emplace(&Equal, false);
  auto Own = New.find(&Kept);
  if (Own == New.end() && !hasClaims(Kinds)) {
    for (const CarriedKind &Kind : Kinds)
      Kept.setMetadata(Kind.ID, uniteNodes(Kept.getMetadata(Kind.ID),
                                           Equal.getMetadata(Kind.ID)));
    return;
  }
  // A new instruction stands for nothing until it stands for the first one.
  TagSet Tags = tagsOf(Kept);
  Tags = awaitsTags(Kept) && Tags.empty() ? tagsOf(Equal)
                                          : Tags.mergedWith(tagsOf(Equal));
  if (Own != New.end())
    Own->second = {Tags, Own->second.Age, /*IsClaimed=*/true};
  writeTags(Kept, Kinds, Tags);
}

void IRTagTracker::fuse(Instruction &Whole, TagSet Part) {
  if (New.contains(&Whole))
    give(Whole, Part);
  else if (Part.getStorage())
    writeTags(Whole, Kinds, tagsOf(Whole).fusedWith(Part));
}

void IRTagTracker::discard(Instruction &I) {
  if (Auditor)
    note(tagsOf(I), Fate::FoldedAway);
  writeTags(I, Kinds, TagSet());
  if (auto Own = New.find(&I); Own != New.end())
    Own->second.Tags = TagSet();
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

void IRTagTracker::endScope() {
  if (NewByAge.empty() && !Scopes.back().Watched && !OpenBlock)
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
    if (awaitsTags(*I))
      give(*I, Ended.Tags);
    if (!Ended.Decisions.empty() && (isa<SelectInst>(I) || isDecision(*I)))
      give(*I, Ended.Decisions);
  }
  makeOld(Ended.FirstAge);
}

void IRTagTracker::makeOld(unsigned FirstAge) {
  for (Instruction *I : drop_begin(NewByAge, FirstAge)) {
    if (!I)
      continue;
    if (Auditor && awaitsTags(*I) && isa<StoreInst>(I) && tagsOf(*I).empty())
      Auditor->unexplainedEffect();
    New.erase(I);
  }
  NewByAge.truncate(FirstAge);
  FirstAgeOfStep = std::min(FirstAgeOfStep, FirstAge);
}

void IRTagTracker::endPass() {
  // A rewrite may run passes of its own.
  if (Scopes.empty())
    endRewrite();
  DeadBlock = nullptr;
  if (!Replaced.empty())
    Replaced.clear();
  if (Loops.isActive())
    Loops.endPass();
}
