//===- TagSet.cpp - Sets of carried metadata ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/TagSet.h"
#include "Context.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::carry;

/// Up to this size a union is worked out, so that repeats do not pile up.
static constexpr size_t LargestEagerUnion = 16;

/// Kind names are interned, so that their addresses identify them.
using TagKey = std::pair<const char *, const MDNode *>;

static TagKey keyOf(const Attachment &A) {
  return {A.Kind->Name.data(), A.Node};
}

static bool isPair(Bag B) {
  return B.asGroup() && B.asGroup()->Shape == Group::Pair;
}

static ArrayRef<Bag> membersOf(const Bag &B) {
  return B.asGroup() ? B.asGroup()->members() : ArrayRef(B);
}

Bag carry::uniteTwo(Bag A, Bag B) {
  ArrayRef<Bag> OfA = membersOf(A), OfB = membersOf(B);
  if (isPair(A) && is_contained(OfA, B))
    return A;
  if (isPair(B) && is_contained(OfB, A))
    return B;
  if (isPair(A) || isPair(B) || OfA.size() + OfB.size() > LargestEagerUnion)
    return A.store().group(Group::Pair, {A, B});

  // Not std::set_union: attachments of two compiles may have the same place.
  SmallVector<Bag, LargestEagerUnion> Both;
  std::merge(OfA.begin(), OfA.end(), OfB.begin(), OfB.end(),
             std::back_inserter(Both), isEarlier);
  Both.erase(unique(Both), Both.end());
  if (Both.size() == OfA.size())
    return A;
  return Both.size() == OfB.size() ? B : makeList(A.store(), Both);
}

static Bag filter(Bag B, function_ref<bool(const Attachment &)> Keep) {
  SmallVector<Bag, 8> Kept;
  bool KeptAll = true;
  AttachmentWalk().visit(B, [&](const Attachment &A) {
    if (Keep(A))
      Kept.push_back(&A);
    else
      KeptAll = false;
  });
  if (KeptAll)
    return B;
  sort(Kept, isEarlier);
  Kept.erase(unique(Kept), Kept.end());
  return makeList(B.store(), Kept);
}

/// Those of \p Claims that one of the \p Others makes too.
static Bag seconded(Bag Claims, ArrayRef<Bag> Others) {
  if (!Claims || is_contained(Others, Claims))
    return Claims;
  SmallDenseSet<TagKey, 8> Made;
  for (Bag Other : Others)
    AttachmentWalk().visit(Other,
                           [&](const Attachment &A) { Made.insert(keyOf(A)); });
  return filter(Claims, [&](const Attachment &A) {
    bool IsSeconded = Made.contains(keyOf(A));
    if (!IsSeconded && A.Origin)
      A.Kind->Owner->Audit->outvoted(A.Origin);
    return IsSeconded;
  });
}

static Bag commonClaims(Store &In, Bag A, Bag B, ArrayRef<Bag> AllOfA,
                        ArrayRef<Bag> AllOfB) {
  // Both sides hold the same tags then. Only the audit tells them apart.
  Bag FromA = seconded(A, AllOfB);
  return In.Owner.Audit ? unite(FromA, seconded(B, AllOfA)) : FromA;
}

static SetParts plainUnion(const SetParts &A, const SetParts &B) {
  return {unite(A.Work, B.Work),
          unite(A.Access, B.Access),
          unite(A.WorkClaims, B.WorkClaims),
          unite(A.AccessClaims, B.AccessClaims),
          A.Votes || B.Votes,
          A.Objects || B.Objects,
          A.Reason ? A.Reason : B.Reason,
          unite(A.Beside, B.Beside)};
}

TagSet carry::unionOf(TagSet A, TagSet B) {
  if (!A.getStorage() || !B.getStorage())
    return A.getStorage() ? A : B;
  return makeSet(bagOf(A).store(), plainUnion(partsOf(A), partsOf(B)));
}

/// Out of line, so that the usual cases save no registers.
LLVM_ATTRIBUTE_NOINLINE static TagSet fuseTwo(TagSet One, TagSet Other) {
  if (formOf(One) == formOf(Other) && formOf(One) != AllParts)
    return setOfBag(uniteTwo(bagOf(One), bagOf(Other)), formOf(One));

  Store &In = bagOf(One).store();
  SetParts A = partsOf(One), B = partsOf(Other), New = plainUnion(A, B);
  if (A.Votes && B.Votes) {
    New.AccessClaims = commonClaims(In, A.AccessClaims, B.AccessClaims,
                                    A.AccessClaims, B.AccessClaims);
  } else if (New.Votes) {
    // A mere piece of another access cannot vouch for this one.
    Bag Voted = (A.Votes ? A : B).AccessClaims;
    Bag Offered = (A.Votes ? B : A).AccessClaims;
    New.AccessClaims = commonClaims(In, Voted, Offered, Voted, Voted);
  }
  if (New.Objects)
    New.AccessClaims = seconded(New.AccessClaims, {});
  // Nor can an address or the arithmetic that is folded into it.
  if (New.Votes || New.Objects)
    New.WorkClaims = seconded(New.WorkClaims, New.AccessClaims);
  return makeSet(In, New);
}

TagSet TagSet::fusedWith(TagSet Other) const {
  if (!Storage || !Other.Storage || Storage == Other.Storage)
    return Storage ? *this : Other;
  return fuseTwo(*this, Other);
}

TagSet TagSet::mergedWith(TagSet Other) const {
  if (Storage == Other.Storage)
    return *this;

  Store &In = bagOf(Storage ? *this : Other).store();
  SetParts A = partsOf(*this), B = partsOf(Other);
  Bag OfA[] = {A.WorkClaims, A.AccessClaims};
  Bag OfB[] = {B.WorkClaims, B.AccessClaims};
  return makeSet(In,
                 {unite(A.Work, B.Work), unite(A.Access, B.Access),
                  commonClaims(In, A.WorkClaims, B.WorkClaims, OfA, OfB),
                  commonClaims(In, A.AccessClaims, B.AccessClaims, OfA, OfB),
                  A.Votes || B.Votes, A.Objects || B.Objects,
                  unite(A.Reason, B.Reason), unite(A.Beside, B.Beside)});
}

TagSet TagSet::without(StringRef Kind, const MDNode *Node) const {
  if (!Storage)
    return {};
  SetParts New = partsOf(*this);
  for (Bag *B : {&New.Work, &New.Access, &New.WorkClaims, &New.AccessClaims,
                 &New.Reason, &New.Beside})
    *B = filter(*B, [&](const Attachment &A) {
      return A.Kind->Name != Kind || (Node && A.Node != Node);
    });
  return makeSet(bagOf(*this).store(), New);
}

TagSet carry::abstaining(TagSet Set) {
  if (!votes(Set))
    return Set;
  SetParts New = partsOf(Set);
  New.Votes = false;
  New.Objects = New.Access && !New.AccessClaims;
  return makeSet(bagOf(Set).store(), New);
}

TagSet carry::claimsOf(TagSet Set) {
  SetParts P = partsOf(Set);
  P.Work = P.Access = P.Reason = P.Beside = {};
  return Set.getStorage() ? makeSet(bagOf(Set).store(), P) : Set;
}

TagSet carry::withoutClaims(TagSet Set) {
  SetParts P = partsOf(Set);
  P.WorkClaims = P.AccessClaims = {};
  return hasClaims(Set) ? makeSet(bagOf(Set).store(), P) : Set;
}

TagSet carry::secondedBy(TagSet Set, TagSet Voter) {
  if (!hasClaims(Set) || !votes(Voter))
    return Set;
  SetParts P = partsOf(Set);
  for (Bag *Claims : {&P.WorkClaims, &P.AccessClaims})
    *Claims = seconded(*Claims, partsOf(Voter).AccessClaims);
  return makeSet(bagOf(Set).store(), P);
}

static bool isAllWork(const SetParts &P) {
  return !P.Access && !P.AccessClaims && !P.Votes;
}

TagSet carry::workOf(TagSet Set) {
  if (formOf(Set) != AllParts)
    return formOf(Set) == OnlyWork ? Set : TagSet();
  SetParts P = partsOf(Set);
  if (isAllWork(P))
    return Set;
  P.Access = P.AccessClaims = {};
  P.Votes = false;
  return makeSet(bagOf(Set).store(), P);
}

TagSet carry::recast(TagSet Set, Role R) {
  SetParts Old = partsOf(Set), New;
  if (!Set.getStorage() || (R == Role::Computation && isAllWork(Old)))
    return Set;
  (R == Role::Computation ? New.Work : New.Access) =
      unite(Old.Work, Old.Access);
  (R == Role::Access ? New.AccessClaims : New.WorkClaims) =
      unite(Old.WorkClaims, Old.AccessClaims);
  New.Votes = R == Role::Access;
  New.Objects = Old.Objects;
  New.Reason = Old.Reason;
  New.Beside = Old.Beside;
  return makeSet(bagOf(Set).store(), New);
}

bool TagSet::empty() const { return !bagOf(*this).isShown(); }

SmallVector<CarriedTag, 4> TagSet::tags() const {
  if (const Attachment *Only = bagOf(*this).asAttachment(); Only && !empty())
    return {Only->tag()};
  SmallVector<CarriedTag, 4> Tags;
  SmallVector<const Attachment *, 4> All = attachmentsOf(*this);
  DenseSet<TagKey> Seen;
  for (const Attachment *A : All) {
    auto IsSame = [&](const CarriedTag &Tag) {
      return TagKey(Tag.Kind.data(), Tag.Node) == keyOf(*A);
    };
    if (All.size() > LargestEagerUnion ? Seen.insert(keyOf(*A)).second
                                       : none_of(Tags, IsSame))
      Tags.push_back(A->tag());
  }
  return Tags;
}

SmallVector<MDNode *, 4> TagSet::nodes(StringRef Kind) const {
  SmallVector<MDNode *, 4> Nodes;
  for (const CarriedTag &Tag : tags())
    if (Tag.Kind == Kind)
      Nodes.push_back(Tag.Node);
  return Nodes;
}

bool TagSet::contains(StringRef Kind, const MDNode *Node) const {
  bool Found = false;
  AttachmentWalk().visit(*this, [&](const Attachment &A) {
    Found |= A.Kind->Name == Kind && (!Node || A.Node == Node);
  });
  return Found;
}

void TagSet::print(raw_ostream &OS, ModuleSlotTracker &MST) const {
  OS << "tags(";
  ListSeparator Comma;
  for (const CarriedTag &Tag : tags()) {
    OS << Comma << '"';
    printEscapedString(Tag.Kind, OS);
    OS << "\" ";
    Tag.Node->printAsOperand(OS, MST);
  }
  OS << ')';
}
