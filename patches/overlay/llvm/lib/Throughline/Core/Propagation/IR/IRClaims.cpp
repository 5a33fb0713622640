//===- IRClaims.cpp - Which new accesses keep their claims ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// To replace an access proves nothing: a load of a select becomes loads of
/// both sides. So an access that inherits or copies a claim is unproven, and
/// loses it when the pass ends, unless
///
/// - it was made in a ClaimScope, or a hook named it, or
/// - a reviewed pass put it in the place of an access of which it is a part.
///
//===----------------------------------------------------------------------===//

#include "IRTagTracker.h"
#include "SameAccess.h"

using namespace llvm;
using namespace llvm::carry;

void IRTagTracker::needsProof(Instruction &I) {
  if (!Kinds.hasClaims() || roleOf(I) != Role::Access)
    return;
  auto Own = New.find(&I);
  if (Own == New.end() || !Own->second.IsProven)
    Unproven.insert(&I);
}

void IRTagTracker::vouchFor(Instruction &I) {
  Unproven.erase(&I);
  if (auto Own = New.find(&I); Own != New.end())
    Own->second.IsProven = true;
}

void IRTagTracker::copied(Instruction &To) {
  if (New.contains(&To) || !IsPassReviewed)
    needsProof(To);
}

void IRTagTracker::cloned(Instruction &Copy, const Instruction &Original) {
  // A copy has its original's tags, and inherits no others.
  forget(Copy);
  if (!Purposes.empty() && awaitsTags(Original)) {
    servePurpose(const_cast<Instruction &>(Original));
    writeTags(Copy, Kinds, tagsOf(Original));
  }
  if (!(IsPassReviewed || IsVouching) || Unproven.contains(&Original))
    needsProof(Copy);
}

void IRTagTracker::proveParts(Instruction &Old) {
  if (!Kinds.hasClaims() || !IsPassReviewed || NewByAge.empty() ||
      !Old.getParent() || isStrippedCall(Old) || isHint(Old) ||
      roleOf(Old) != Role::Access || Unproven.contains(&Old))
    return;
  for (Instruction *Part : newCodeAround(Old))
    if (Unproven.contains(Part) && isPartOf(*Part, Old, !MayDeleteEffects)) {
      vote(*Part, tagsOf(Old));
      vouchFor(*Part);
    }
}

void IRTagTracker::vote(Instruction &I, TagSet Voter) {
  TagSet Before = tagsOf(I), After = secondedBy(Before, Voter);
  if (After.getStorage() != Before.getStorage())
    setTags(I, After);
}

void IRTagTracker::dropClaims(Instruction &I, StringRef Why) {
  doubt(I, Kinds, Why);
  if (auto Own = New.find(&I); Own != New.end() && roleOf(I) == Role::Access)
    Own->second.Tags = withoutClaims(Own->second.Tags);
}

/// The address and the other pieces of such an access do not keep its claim.
void IRTagTracker::doubtPieces(ArrayRef<Instruction *> Code) {
  if (none_of(Code, [&](Instruction *I) { return Unproven.contains(I); }))
    return;
  for (Instruction *I : Code)
    if (I && roleOf(*I) != Role::Access)
      if (SetParts Parts = partsOf(tagsOf(*I)); Parts.AccessClaims) {
        note(makeSet(Scratch, {{}, {}, {}, Parts.AccessClaims}),
             Fate::Outvoted);
        Parts.AccessClaims = {};
        Parts.Objects = true;
        setTags(*I, makeSet(Scratch, Parts));
      }
}

void IRTagTracker::dropUnprovenClaims() {
  for (Instruction *I : Unproven)
    if (!isStrippedCall(*I))
      dropClaims(*I, "the claim is dropped: the pass does not say what a new "
                     "access stands for");
  Unproven.clear();
}
