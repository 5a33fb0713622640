//===- Sets.h - The inside of a TagSet --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For the trackers and the audit. Passes use TagSet.h.
///
/// A set with no claim and no vote is just its one bag. So the usual set, of
/// one tag, is the address of that attachment and takes no memory of its own.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_SETS_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_SETS_H

#include "Store.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::carry {

/// What an instruction is, to the tags that are put on it.
enum class Role {
  Computation,
  Return,
  /// A load, a store or a call. It votes on `all` tags.
  Access,
};

/// The tags of accesses and returns are kept apart from those of computations:
/// when a piece of a call folds into a store, the store does not become a call.
struct SetParts {
  Bag Work = {}, Access = {};
  /// The same two for tags of `all` kinds.
  Bag WorkClaims = {}, AccessClaims = {};
  bool Votes = false;
  /// Some tags are from an access that had no claim, whose piece this is. An
  /// access that takes those tags in would contradict its own claims.
  bool Objects = false;
  /// Why the compiler made it. It is dropped if the code stands for some IR
  /// instruction after all.
  Bag Reason = {};
  /// Tags that do not say what it stands for, such as those of a value that it
  /// only moves.
  Bag Beside = {};
};

/// What a set's bag is, in the two low bits of its address.
enum SetForm : uintptr_t { AllParts, OnlyWork, OnlyAccess, FormMask };

inline SetForm formOf(TagSet Set) {
  return SetForm(uintptr_t(Set.getStorage()) & FormMask);
}

inline Bag bagOf(TagSet Set) {
  return Bag(uintptr_t(Set.getStorage()) & ~uintptr_t(FormMask));
}

inline bool votes(TagSet Set) {
  return Set.getStorage() && formOf(Set) == AllParts &&
         bagOf(Set).asGroup()->Shape == Group::VotingSet;
}

inline bool isEarlier(Bag A, Bag B) {
  return A.asAttachment()->Place < B.asAttachment()->Place;
}

Bag makeList(Store &In, ArrayRef<Bag> Attachments);
/// Neither is empty, and they differ.
Bag uniteTwo(Bag A, Bag B);
inline Bag unite(Bag A, Bag B) {
  return !A || A == B ? B : !B ? A : uniteTwo(A, B);
}

inline TagSet setOfBag(Bag B, SetForm Form) {
  return TagSet(reinterpret_cast<const SetStorage *>(B.bits() | Form));
}

/// The set of an instruction of role \p R that has only plain tags, and no
/// vote.
inline TagSet plainSet(Bag Tags, Role R) {
  return setOfBag(Tags, R == Role::Computation ? OnlyWork : OnlyAccess);
}

SetParts partsOf(TagSet Set);
TagSet makeSet(Store &In, const SetParts &Parts);

/// A tag on its way into a set.
struct Entering {
  const KindInfo *Kind;
  MDNode *Node;
  OriginID Origin = 0;
};

/// The set for an instruction of role \p R. Its tags get the places from
/// \p FirstPlace on.
TagSet makeSet(Store &In, ArrayRef<Entering> Tags, Role R, bool Votes,
               uint32_t FirstPlace);

/// The same with the next places.
inline TagSet makeSet(Store &In, ArrayRef<Entering> Tags, Role R, bool Votes) {
  return makeSet(In, Tags, R, Votes, In.takePlaces(Tags.size()));
}

/// Visits sets without going twice through a group that they share.
class AttachmentWalk {
  SmallPtrSet<const Group *, 8> Seen;

public:
  using Visitor = function_ref<void(const Attachment &)>;
  void visit(Bag Root, Visitor Visit);
  void visit(TagSet Set, Visitor Visit) { visit(bagOf(Set), Visit); }
};

/// The attachments that are not hidden, in the stable order. Several may be of
/// the same tag.
SmallVector<const Attachment *, 4> attachmentsOf(TagSet Set);

/// The set for a piece of an access that is no access itself.
TagSet abstaining(TagSet Set);

/// Only the tags that came from computations.
TagSet workOf(TagSet Set);

/// The same tags, as if they had been put on an instruction of role \p R.
TagSet recast(TagSet Set, Role R);

inline bool hasClaims(TagSet Set) {
  if (formOf(Set) != AllParts || !Set.getStorage())
    return false;
  SetParts P = partsOf(Set);
  return P.WorkClaims || P.AccessClaims;
}
TagSet claimsOf(TagSet Set);
/// An access keeps its vote.
TagSet withoutClaims(TagSet Set);

/// The set of an access that makes no claim.
inline TagSet objection(Store &In) {
  return makeSet(In, {}, Role::Access, /*Votes=*/true);
}

/// \p Set less the claims that \p Voter, an access, does not make.
TagSet secondedBy(TagSet Set, TagSet Voter);

/// Whether it has a tag or a vote of an IR instruction's.
inline bool standsForCode(TagSet Set) {
  if (formOf(Set) != AllParts || !Set.getStorage())
    return Set.getStorage();
  SetParts P = partsOf(Set);
  return P.Work || P.Access || P.WorkClaims || P.AccessClaims || P.Votes;
}

/// The plain union, with no vote.
TagSet unionOf(TagSet A, TagSet B);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_SETS_H
