//===- GlobalTags.cpp - Tags on functions and globals ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalTags.h"
#include "SetNodes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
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

/// One node for each part: its symbol, offset and size, then kinds and nodes.
static constexpr StringLiteral PartKind = "llvm.carry.part";
static constexpr unsigned FirstTag = 3;

void carry::addPartOfGlobal(GlobalObject &Whole, const GlobalPart &Part) {
  LLVMContext &Ctx = Whole.getContext();
  SmallVector<Metadata *, 8> Fields = {MDString::get(Ctx, Part.Symbol)};
  for (uint64_t Number : {Part.Offset, Part.Size})
    Fields.push_back(ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt64Ty(Ctx), Number)));
  for (auto [Kind, Node] : Part.Tags)
    Fields.append({MDString::get(Ctx, Kind->Name), Node});
  Whole.addMetadata(PartKind, *MDNode::get(Ctx, Fields));
}

SmallVector<GlobalPart, 0> carry::partsOfGlobal(const GlobalObject &Whole,
                                                const KindTable &Kinds) {
  SmallVector<MDNode *, 0> Nodes;
  Whole.getMetadata(PartKind, Nodes);
  SmallVector<GlobalPart, 0> Parts;
  // MIR files hold these nodes, so they may be malformed.
  for (const MDNode *Node : Nodes) {
    ArrayRef<MDOperand> Fields = Node->operands();
    if (Fields.size() < FirstTag)
      continue;
    auto *Symbol = dyn_cast_or_null<MDString>(Fields[0]);
    auto *Offset = mdconst::dyn_extract_or_null<ConstantInt>(Fields[1]);
    auto *Size = mdconst::dyn_extract_or_null<ConstantInt>(Fields[2]);
    KindTable::Attached Tags;
    for (size_t At = FirstTag; At + 1 < Fields.size(); At += 2) {
      auto *Name = dyn_cast_or_null<MDString>(Fields[At]);
      auto *Tag = dyn_cast_or_null<MDNode>(Fields[At + 1]);
      if (const KindInfo *Kind =
              Name && Tag ? Kinds.find(Name->getString()) : nullptr)
        Tags.push_back({Kind, Tag});
    }
    if (Symbol && Offset && Size && !Tags.empty())
      Parts.push_back({Symbol->getString(), Offset->getLimitedValue(),
                       Size->getLimitedValue(), Tags});
  }
  return Parts;
}
