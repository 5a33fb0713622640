//===- Sets.cpp - The inside of a TagSet ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sets.h"

using namespace llvm;
using namespace llvm::carry;

SetParts carry::partsOf(TagSet Set) {
  Bag Whole = bagOf(Set);
  if (formOf(Set) == OnlyAccess)
    return {{}, Whole};
  if (formOf(Set) == OnlyWork || !Whole)
    return {Whole};
  ArrayRef<Bag> Bags = Whole.asGroup()->members();
  SetParts Parts = {Bags[0],    Bags[1],
                    Bags[2],    Bags[3],
                    votes(Set), Whole.asGroup()->Shape == Group::ObjectingSet};
  if (Bags.size() > 4)
    std::tie(Parts.Reason, Parts.Beside) = std::pair(Bags[4], Bags[5]);
  return Parts;
}

TagSet carry::makeSet(Store &In, const SetParts &P) {
  bool Objects = P.Objects && (P.Work || P.Access);
  Bag Reason = P.Work || P.Access ? Bag() : P.Reason;
  Bag Bags[] = {P.Work,         P.Access, P.WorkClaims,
                P.AccessClaims, Reason,   P.Beside};
  if (P.Votes || Objects || P.WorkClaims || P.AccessClaims || Reason ||
      P.Beside || (P.Work && P.Access))
    return setOfBag(In.group(P.Votes   ? Group::VotingSet
                             : Objects ? Group::ObjectingSet
                                       : Group::Set,
                             ArrayRef(Bags, Reason || P.Beside ? 6 : 4)),
                    AllParts);
  return P.Work     ? setOfBag(P.Work, OnlyWork)
         : P.Access ? setOfBag(P.Access, OnlyAccess)
                    : TagSet();
}

Bag carry::makeList(Store &In, ArrayRef<Bag> Attachments) {
  assert(is_sorted(Attachments, isEarlier) && "A list is ordered by place");
  if (Attachments.size() < 2)
    return Attachments.empty() ? Bag() : Attachments.front();
  return In.group(Group::List, Attachments);
}

TagSet carry::makeSet(Store &In, ArrayRef<Entering> Tags, Role R, bool Votes,
                      uint32_t FirstPlace) {
  assert((!Votes || R == Role::Access) && "Only an access votes");
  if (Tags.size() == 1 && !Votes && !Tags[0].Kind->IsClaim)
    return plainSet(
        In.attach(*Tags[0].Kind, Tags[0].Node, Tags[0].Origin, FirstPlace), R);
  SmallVector<Bag, 4> Plain, Claims;
  for (const Entering &Tag : Tags)
    (Tag.Kind->IsClaim ? Claims : Plain)
        .push_back(In.attach(*Tag.Kind, Tag.Node, Tag.Origin, FirstPlace++));
  SetParts P;
  (R == Role::Computation ? P.Work : P.Access) = makeList(In, Plain);
  (R == Role::Access ? P.AccessClaims : P.WorkClaims) = makeList(In, Claims);
  P.Votes = Votes;
  return makeSet(In, P);
}

void AttachmentWalk::visit(Bag Root, Visitor Visit) {
  SmallVector<Bag, 16> Pending = {Root};
  while (!Pending.empty()) {
    Bag B = Pending.pop_back_val();
    if (const Attachment *A = B.asAttachment())
      Visit(*A);
    else if (B && Seen.insert(B.asGroup()).second)
      append_range(Pending, reverse(B.asGroup()->members()));
  }
}

SmallVector<const Attachment *, 4> carry::attachmentsOf(TagSet Set) {
  if (!bagOf(Set).isShown())
    return {};
  if (const Attachment *Only = bagOf(Set).asAttachment())
    return {Only};
  SmallVector<const Attachment *, 4> All;
  auto Add = [&](const Attachment &A) {
    if (!A.Kind->isHidden())
      All.push_back(&A);
  };
  const Group *Whole = bagOf(Set).asGroup();
  if (none_of(Whole->members(), std::mem_fn(&Bag::asGroup))) {
    for (Bag Member : Whole->members())
      if (Member)
        Add(*Member.asAttachment());
  } else {
    AttachmentWalk().visit(Set, Add);
  }
  auto IsBefore = [](const Attachment *A, const Attachment *B) {
    return std::tie(A->Kind->Rank, A->Place) <
           std::tie(B->Kind->Rank, B->Place);
  };
  if (!is_sorted(All, IsBefore))
    sort(All, IsBefore);
  All.erase(unique(All), All.end());
  return All;
}
