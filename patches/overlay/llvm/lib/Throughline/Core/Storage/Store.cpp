//===- Store.cpp - Where sets of tags live --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Store.h"
#include "Context.h"
#include "llvm/ADT/Statistic.h"

using namespace llvm;
using namespace llvm::carry;

#define DEBUG_TYPE "carry-storage"

STATISTIC(NumAttachments, "Number of lasting attachments made");
STATISTIC(NumGroups, "Number of lasting groups made");

Store &Bag::store() const {
  assert(Bits && "An empty bag is in no store");
  if (const Group *G = asGroup())
    return *G->Owner;
  Context &C = *asAttachment()->Kind->Owner;
  return asAttachment()->IsScratch ? C.Scratch : C.Lasting;
}

unsigned Store::AttachmentInfo::getHashValue(const Attachment *A) {
  return mixHash(mixHash(uintptr_t(A->Kind), uintptr_t(A->Node)), A->Place) >>
         32;
}

bool Store::AttachmentInfo::isEqual(const Attachment *A, const Attachment *B) {
  return A == B || (!versions::isFreeBucket<AttachmentInfo>(B) && *A == *B);
}

unsigned Store::GroupInfo::getHashValue(const Key &K) {
  uint64_t Hash = K.first;
  for (Bag Member : K.second)
    Hash = mixHash(Hash, Member.bits());
  return Hash >> 32;
}

unsigned Store::GroupInfo::getHashValue(const Group *G) {
  return getHashValue(Key(G->Shape, G->members()));
}

bool Store::GroupInfo::isEqual(const Key &K, const Group *G) {
  return !versions::isFreeBucket<GroupInfo>(G) &&
         K == Key(G->Shape, G->members());
}

void *Store::allocate(size_t Size) {
  void *Place = Arena.Allocate(Size, alignof(Group));
  if (!TagSlot::canHold(Place))
    report_fatal_error("tags need heap addresses of at most 48 bits");
  return Place;
}

const Attachment *Store::attach(const KindInfo &Kind, MDNode *Node,
                                OriginID Origin, uint32_t Place) {
  assert(Kind.Owner == &Owner && "The kind is of another context");
  const Attachment Wanted = {&Kind, Node, Place, Origin, Life == Scratch};
  auto Save = [&] { return new (allocate(sizeof Wanted)) Attachment(Wanted); };
  if (Life == Scratch)
    return Save();
  if (Place == FirstAtPlace.size()) {
    ++NumAttachments;
    return FirstAtPlace.emplace_back(Save());
  }
  if (Place < FirstAtPlace.size() && *FirstAtPlace[Place] == Wanted)
    return FirstAtPlace[Place];
  auto [Slot, IsNew] = Attachments.insert(&Wanted);
  if (IsNew) {
    ++NumAttachments;
    *Slot = Save();
  }
  return *Slot;
}

const Group *Store::group(Group::ShapeKind Shape, ArrayRef<Bag> Members) {
  assert(all_of(Members, [&](Bag B) { return !B || &B.store() == this; }) &&
         "A set cannot span stores or contexts");
  if (Life == Lasting)
    if (auto Found = Groups.find_as(GroupInfo::Key(Shape, Members));
        Found != Groups.end())
      return *Found;

  auto *New = new (allocate(sizeof(Group) + Members.size() * sizeof(Bag)))
      Group{this, Shape, any_of(Members, std::mem_fn(&Bag::isShown)),
            uint32_t(Members.size())};
  uninitialized_copy(Members, reinterpret_cast<Bag *>(New + 1));
  if (Life == Lasting) {
    ++NumGroups;
    Groups.insert(New);
  }
  return New;
}
