//===- TagSet.cpp - Sets of carried metadata ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/TagSet.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/TagAudit.h"
#include "llvm/IR/TagStorage.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::carry;

/// Up to this size a union is worked out, so that repeats do not pile up.
static constexpr size_t LargestEagerUnion = 16;

/// Kind names are interned, so that their addresses identify them.
using TagKey = std::pair<const char *, const MDNode *>;

static TagKey keyOf(const Attachment &A) {
  return {A.Tag.Kind.data(), A.Tag.Node};
}

static bool isOlder(const Attachment *A, const Attachment *B) {
  return A->Serial < B->Serial;
}

static const Bag *uniteTwo(Context &C, const Bag *A, const Bag *B) {
  if (A->Left == B || A->Right == B)
    return A;
  if (B->Left == A || B->Right == A)
    return B;
  if (A->Left || B->Left ||
      A->Members.size() + B->Members.size() > LargestEagerUnion)
    return C.save(Bag{{}, A, B});
  SmallVector<const Attachment *, LargestEagerUnion> Both;
  std::set_union(A->Members.begin(), A->Members.end(), B->Members.begin(),
                 B->Members.end(), std::back_inserter(Both), isOlder);
  if (Both.size() == A->Members.size())
    return A;
  return Both.size() == B->Members.size() ? B : C.makeBag(Both);
}

static const Bag *unite(Context &C, const Bag *A, const Bag *B) {
  return !A || A == B ? B : !B ? A : uniteTwo(C, A, B);
}

static const Bag *filter(Context &C, const Bag *B,
                         function_ref<bool(const Attachment &)> Keep) {
  SmallVector<const Attachment *, 8> Kept;
  bool KeptAll = true;
  AttachmentWalk().visit(B, [&](const Attachment &A) {
    if (Keep(A))
      Kept.push_back(&A);
    else
      KeptAll = false;
  });
  if (KeptAll)
    return B;
  sort(Kept, isOlder);
  Kept.erase(std::unique(Kept.begin(), Kept.end()), Kept.end());
  return C.makeBag(Kept);
}

/// Those of \p Claims that one of the \p Others makes too.
static const Bag *seconded(Context &C, const Bag *Claims,
                           ArrayRef<const Bag *> Others) {
  if (!Claims || is_contained(Others, Claims))
    return Claims;
  SmallDenseSet<TagKey, 8> Made;
  for (const Bag *Other : Others)
    AttachmentWalk().visit(Other,
                           [&](const Attachment &A) { Made.insert(keyOf(A)); });
  return filter(C, Claims, [&](const Attachment &A) {
    bool IsSeconded = Made.contains(keyOf(A));
    if (!IsSeconded && A.From)
      A.From->note(Fate::Outvoted, C.getAudit()->Place);
    return IsSeconded;
  });
}

static const Bag *commonClaims(Context &C, const Bag *A, const Bag *B,
                               ArrayRef<const Bag *> AllOfA,
                               ArrayRef<const Bag *> AllOfB) {
  // Both sides hold the same tags then. Only the audit tells them apart.
  const Bag *FromA = seconded(C, A, AllOfB);
  return C.getAudit() ? unite(C, FromA, seconded(C, B, AllOfA)) : FromA;
}

/// Reuses one of \p Known if it has this content.
static TagSet finish(const SetStorage &New,
                     ArrayRef<const SetStorage *> Known) {
  auto Matches = [&](const SetStorage &S) {
    return S.Work == New.Work && S.Access == New.Access &&
           S.WorkClaims == New.WorkClaims &&
           S.AccessClaims == New.AccessClaims && S.Votes == New.Votes;
  };
  if (Matches(SetStorage{}))
    return {};
  for (const SetStorage *S : Known)
    if (S && Matches(*S))
      return TagSet(S);
  return TagSet(New.Owner->save(New));
}

static SetStorage plainUnion(const SetStorage &A, const SetStorage &B) {
  Context &C = *A.Owner;
  return {&C,
          unite(C, A.Work, B.Work),
          unite(C, A.Access, B.Access),
          unite(C, A.WorkClaims, B.WorkClaims),
          unite(C, A.AccessClaims, B.AccessClaims),
          A.Votes || B.Votes};
}

TagSet carry::unionOf(TagSet A, TagSet B) {
  const SetStorage *X = A.getStorage(), *Y = B.getStorage();
  if (!X || !Y)
    return X ? A : B;
  return finish(plainUnion(*X, *Y), {X, Y});
}

TagSet TagSet::fusedWith(TagSet Other) const {
  const SetStorage *A = Storage, *B = Other.Storage;
  if (!A || !B || A == B)
    return A ? *this : Other;
  Context &C = *A->Owner;
  SetStorage New = plainUnion(*A, *B);
  if (A->Votes && B->Votes) {
    New.AccessClaims = commonClaims(C, A->AccessClaims, B->AccessClaims,
                                    A->AccessClaims, B->AccessClaims);
  } else if (New.Votes) {
    // A mere piece of another access cannot vouch for this one.
    const Bag *Voted = (A->Votes ? A : B)->AccessClaims;
    const Bag *Offered = (A->Votes ? B : A)->AccessClaims;
    New.AccessClaims = commonClaims(C, Voted, Offered, Voted, Voted);
  }
  return finish(New, {A, B});
}

TagSet TagSet::mergedWith(TagSet Other) const {
  if (Storage == Other.Storage)
    return *this;
  Context &C = *(Storage ? Storage : Other.Storage)->Owner;
  SetStorage Empty{&C};
  const SetStorage &A = Storage ? *Storage : Empty;
  const SetStorage &B = Other.Storage ? *Other.Storage : Empty;
  const Bag *OfA[] = {A.WorkClaims, A.AccessClaims};
  const Bag *OfB[] = {B.WorkClaims, B.AccessClaims};
  SetStorage New{&C,
                 unite(C, A.Work, B.Work),
                 unite(C, A.Access, B.Access),
                 commonClaims(C, A.WorkClaims, B.WorkClaims, OfA, OfB),
                 commonClaims(C, A.AccessClaims, B.AccessClaims, OfA, OfB),
                 A.Votes || B.Votes};
  return finish(New, {Storage, Other.Storage});
}

TagSet TagSet::without(StringRef Kind, const MDNode *Node) const {
  if (!Storage)
    return {};
  SetStorage New = *Storage;
  for (const Bag **B :
       {&New.Work, &New.Access, &New.WorkClaims, &New.AccessClaims})
    *B = filter(*New.Owner, *B, [&](const Attachment &A) {
      return A.Tag.Kind != Kind || (Node && A.Tag.Node != Node);
    });
  return finish(New, Storage);
}

TagSet carry::abstaining(TagSet Set) {
  if (!votes(Set))
    return Set;
  SetStorage New = *Set.getStorage();
  New.Votes = false;
  return finish(New, {});
}

TagSet carry::workOf(TagSet Set) {
  const SetStorage *S = Set.getStorage();
  if (!S || !(S->Access || S->AccessClaims || S->Votes))
    return Set;
  return finish({S->Owner, S->Work, nullptr, S->WorkClaims}, {});
}

TagSet carry::recast(TagSet Set, Role R) {
  const SetStorage *S = Set.getStorage();
  if (!S ||
      (R == Role::Computation && !S->Access && !S->AccessClaims && !S->Votes))
    return Set;
  Context &C = *S->Owner;
  SetStorage New{&C};
  (R == Role::Computation ? New.Work : New.Access) =
      unite(C, S->Work, S->Access);
  (R == Role::Access ? New.AccessClaims : New.WorkClaims) =
      unite(C, S->WorkClaims, S->AccessClaims);
  New.Votes = R == Role::Access;
  return finish(New, S);
}

bool TagSet::empty() const {
  return !Storage || !(Storage->Work || Storage->Access ||
                       Storage->WorkClaims || Storage->AccessClaims);
}

/// That of the usual set, which has one plain tag.
static const Attachment *onlyAttachmentOf(const SetStorage *S) {
  if (!S || S->WorkClaims || S->AccessClaims || !S->Work == !S->Access)
    return nullptr;
  ArrayRef<const Attachment *> Members =
      (S->Work ? S->Work : S->Access)->Members;
  return Members.size() == 1 ? Members.front() : nullptr;
}

SmallVector<CarriedTag, 4> TagSet::tags() const {
  SmallVector<CarriedTag, 4> Tags;
  if (const Attachment *Only = onlyAttachmentOf(Storage)) {
    Tags.push_back(Only->Tag);
    return Tags;
  }
  SmallVector<const Attachment *, 4> All = attachmentsOf(*this);
  if (All.size() > LargestEagerUnion) {
    DenseSet<TagKey> Seen;
    for (const Attachment *A : All)
      if (Seen.insert(keyOf(*A)).second)
        Tags.push_back(A->Tag);
    return Tags;
  }
  for (const Attachment *A : All)
    if (none_of(Tags, [&](const CarriedTag &Earlier) {
          return TagKey(Earlier.Kind.data(), Earlier.Node) == keyOf(*A);
        }))
      Tags.push_back(A->Tag);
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
    Found |= A.Tag.Kind == Kind && (!Node || A.Tag.Node == Node);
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
