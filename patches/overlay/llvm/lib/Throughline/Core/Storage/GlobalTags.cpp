//===- GlobalTags.cpp - Tags on functions and globals ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalTags.h"
#include "SetNodes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/GlobalObject.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace llvm::carry;

KindTable::Attached carry::tagsOfGlobal(const GlobalObject &Global,
                                        const KindTable &Kinds) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attached;
  Global.getAllMetadata(Attached);
  SmallSetVector<std::pair<const KindInfo *, MDNode *>, 2> Found;
  for (auto [ID, Node] : Attached)
    if (const KindInfo *Kind = Kinds.custom().find(ID))
      forEachMember(Node, [&](MDNode *Member, MDNode *) {
        Found.insert({Kind, Member});
      });
  KindTable::Attached Tags = Found.takeVector();
  stable_sort(Tags, [](const auto &A, const auto &B) {
    return A.first->Rank < B.first->Rank;
  });
  return Tags;
}

void carry::setTagsOfGlobal(GlobalObject &Global, const KindTable &Kinds,
                            const KindTable::Attached &Tags) {
  for (const KindInfo *Kind : make_first_range(tagsOfGlobal(Global, Kinds)))
    Global.eraseMetadata(Kind->ID);
  for (auto [Kind, Node] : Tags)
    Global.setMetadata(Kind->ID,
                       uniteNodes(Global.getMetadata(Kind->ID), Node));
}
