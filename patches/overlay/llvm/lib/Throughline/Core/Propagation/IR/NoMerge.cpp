//===- NoMerge.cpp - The policy `nomerge` ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/SetNodes.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Core/PolicyHooks.h"
#include <set>

using namespace llvm;
using namespace llvm::carry;

namespace {
/// Numbers tags as they are first compared. Their addresses would give an order
/// that differs between runs.
class TagNumbers {
  DenseMap<std::pair<unsigned, const MDNode *>, unsigned> Numbers;

public:
  unsigned of(const KindInfo &Kind, const MDNode *Node) {
    return Numbers.try_emplace({Kind.ID, Node}, Numbers.size()).first->second;
  }
};
} // namespace

static std::set<unsigned> noMergeTagsOf(const Instruction &I) {
  std::set<unsigned> Tags;
  if (!I.hasMetadataOtherThanDebugLoc() || !isa<CallBase>(I) ||
      !I.getParent() || !I.getFunction() || !I.getModule())
    return Tags;
  std::shared_ptr<const KindTable> Kinds = KindTable::of(*I.getModule());
  if (!Kinds->usedPolicies().KeepsCallsApart)
    return Tags;
  auto &Numbers = Context::get(I.getContext()).stateOf<TagNumbers>();
  for (const auto &Attached : Kinds->attachedTo(I))
    if (Attached.first->KeepsCallsApart)
      forEachMember(Attached.second, [&](MDNode *Member, MDNode *) {
        Tags.insert(Numbers.of(*Attached.first, Member));
      });
  return Tags;
}

bool carry::hasNoMergeTag(const Instruction &I) {
  return !noMergeTagsOf(I).empty();
}

int carry::compareNoMergeTags(const Instruction &A, const Instruction &B) {
  std::set<unsigned> OfA = noMergeTagsOf(A), OfB = noMergeTagsOf(B);
  return (OfB < OfA) - (OfA < OfB);
}

bool carry::keepsApart(TagSet A, TagSet B) {
  if (A.getStorage() == B.getStorage())
    return false;
  Context &C = bagOf(A.getStorage() ? A : B).store().Owner;
  if (C.KindsOfRun && !C.KindsOfRun->usedPolicies().KeepsCallsApart)
    return false;
  auto Numbered = [&](TagSet Set) {
    std::set<unsigned> Tags;
    AttachmentWalk().visit(Set, [&](const Attachment &Tag) {
      if (Tag.Kind->KeepsCallsApart)
        Tags.insert(C.stateOf<TagNumbers>().of(*Tag.Kind, Tag.Node));
    });
    return Tags;
  };
  return Numbered(A) != Numbered(B);
}
