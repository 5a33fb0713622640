//===- SharedSets.cpp - Large sets in the value table ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SharedSets.h"

using namespace llvm;
using namespace llvm::carry;

bool carry::spendOn(Bag Tags, size_t &Budget) {
  SmallPtrSet<const Group *, 8> Seen;
  for (SmallVector<Bag, 16> Pending = {Tags}; !Pending.empty();) {
    const Group *G = Pending.pop_back_val().asGroup();
    if (!G || !Seen.insert(G).second)
      continue;
    if (G->Size > Budget)
      return false;
    Budget -= G->Size;
    append_range(Pending, G->members());
  }
  return true;
}

/// Quicker than spendOn, and never less than it spends. It stops past \p Most.
static size_t countWithRepeats(Bag Tags, size_t Most) {
  const Group *G = Tags.asGroup();
  if (!G)
    return 0;
  size_t Count = G->Size;
  if (G->Shape != Group::List)
    for (Bag Member : G->members())
      if (Member.asGroup() && Count <= Most)
        Count += countWithRepeats(Member, Most - Count);
  return Count;
}

bool carry::isSmall(Bag Tags) {
  size_t Budget = 32;
  return countWithRepeats(Tags, Budget) <= Budget || spendOn(Tags, Budget);
}

/// Each group comes before its members.
static std::vector<const Group *> groupsOf(ArrayRef<const Group *> Sets) {
  std::vector<const Group *> Order;
  DenseSet<const Group *> Seen;
  SmallVector<std::pair<const Group *, bool>, 16> Pending;
  for (const Group *Set : Sets)
    Pending.push_back({Set, false});
  while (!Pending.empty()) {
    auto [G, IsOpen] = Pending.pop_back_val();
    if (IsOpen) {
      Order.push_back(G);
    } else if (Seen.insert(G).second) {
      Pending.push_back({G, true});
      for (Bag Member : G->members())
        if (Member.asGroup() && Member.isShown())
          Pending.push_back({Member.asGroup(), false});
    }
  }
  std::reverse(Order.begin(), Order.end());
  return Order;
}

DenseMap<const Group *, uint32_t>
carry::addSharedSets(TagValueTable &Table, ArrayRef<const Group *> Sets,
                     function_ref<void(CarriedTag)> See) {
  std::vector<const Group *> Groups = groupsOf(Sets);
  DenseMap<const Group *, size_t> GroupPlaces;
  std::vector<const Attachment *> Attachments;
  for (auto [Place, G] : enumerate(Groups)) {
    GroupPlaces[G] = Place;
    for (Bag Member : G->members())
      if (Member.asAttachment() && Member.isShown())
        Attachments.push_back(Member.asAttachment());
  }
  stable_sort(Attachments, [](const Attachment *A, const Attachment *B) {
    return std::tie(A->Kind->Rank, A->Place) <
           std::tie(B->Kind->Rank, B->Place);
  });

  DenseMap<std::pair<const char *, const MDNode *>, size_t> TagPlaces;
  NumberBuffer Tags;
  for (const Attachment *A : Attachments)
    if (TagPlaces
            .try_emplace({A->Kind->Name.data(), A->Node},
                         Groups.size() + TagPlaces.size())
            .second) {
      Tags.addUnsigned(0);
      Tags.addUnsigned(Table.addKind(A->Kind->Name));
      Tags.addUnsigned(Table.add(*A->Node));
      See(A->tag());
    }

  DenseMap<const Group *, uint32_t> Offsets;
  for (auto [Place, G] : enumerate(Groups)) {
    NumberBuffer Entry;
    Entry.addUnsigned(count_if(G->members(), std::mem_fn(&Bag::isShown)));
    Entry.addUnsigned(Groups.size() + TagPlaces.size() - Place - 1);
    for (Bag Member :
         make_filter_range(G->members(), std::mem_fn(&Bag::isShown))) {
      const Attachment *A = Member.asAttachment();
      Entry.addUnsigned((A ? TagPlaces[{A->Kind->Name.data(), A->Node}]
                           : GroupPlaces[Member.asGroup()]) -
                        Place);
    }
    Offsets[G] = Table.addEntry(Entry);
  }
  Table.addEntry(Tags);
  return Offsets;
}
