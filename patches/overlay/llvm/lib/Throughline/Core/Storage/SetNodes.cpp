//===- SetNodes.cpp - Unions of tags as metadata nodes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SetNodes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace llvm::carry;

bool carry::isSet(const MDNode &Node) {
  if (!isa<MDTuple>(Node) || Node.getNumOperands() == 0)
    return false;
  auto *First = dyn_cast_or_null<MDString>(Node.getOperand(0));
  return First && First->getString() == SetMarker;
}

MDNode *carry::insideObjection(const MDNode &Node) {
  return Node.getNumOperands() == 2 && Node.isUniqued() && isSet(Node)
             ? dyn_cast_or_null<MDNode>(Node.getOperand(1))
             : nullptr;
}

MDNode *carry::asObjection(MDNode *Node) {
  LLVMContext &Ctx = Node->getContext();
  return MDNode::get(Ctx, {MDString::get(Ctx, SetMarker), Node});
}

/// A distinct set is a mark of the audit's, and is always opened.
static void walkNewMembers(MDNode *Root, bool OpensNested,
                           SmallPtrSetImpl<MDNode *> &SeenSets,
                           function_ref<void(MDNode *, MDNode *)> Visit) {
  SmallVector<std::pair<MDNode *, MDNode *>, 8> Pending = {{Root, nullptr}};
  while (!Pending.empty()) {
    auto [Node, Set] = Pending.pop_back_val();
    if (!isSet(*Node) || (Set && !OpensNested && !Node->isDistinct()))
      Visit(Node, Set);
    else if (SeenSets.insert(Node).second)
      for (const MDOperand &Operand : reverse(Node->operands()))
        if (auto *Member = dyn_cast_or_null<MDNode>(Operand))
          Pending.push_back({Member, Node});
  }
}

void carry::walkMembers(MDNode *Root, bool OpensNested,
                        function_ref<void(MDNode *, MDNode *)> Visit) {
  SmallPtrSet<MDNode *, 8> SeenSets;
  walkNewMembers(Root, OpensNested, SeenSets, Visit);
}

void carry::forEachNewMember(MDNode *Root, SmallPtrSetImpl<MDNode *> &Seen,
                             function_ref<void(MDNode *, MDNode *)> Visit) {
  walkNewMembers(Root, /*OpensNested=*/true, Seen, Visit);
}

void carry::forEachMember(MDNode *Root,
                          function_ref<void(MDNode *, MDNode *)> Visit) {
  walkMembers(Root, /*OpensNested=*/true, Visit);
}

MDNode *carry::nodeForMembers(LLVMContext &Ctx, ArrayRef<MDNode *> Members) {
  if (Members.size() < 2)
    return Members.empty() ? nullptr : Members.front();
  SmallVector<Metadata *, 8> Operands = {MDString::get(Ctx, SetMarker)};
  append_range(Operands, Members);
  return MDNode::get(Ctx, Operands);
}

// Sets may nest to any depth, so it has a stack of its own.
void carry::walkInnerSets(MDNode &Root, function_ref<bool(MDNode *)> IsNew,
                          function_ref<void(MDNode *)> Finish) {
  SmallVector<std::pair<MDNode *, bool>, 8> Pending = {{&Root, false}};
  while (!Pending.empty()) {
    auto [Set, IsOpen] = Pending.pop_back_val();
    if (IsOpen) {
      Finish(Set);
    } else if (IsNew(Set)) {
      Pending.push_back({Set, true});
      size_t First = Pending.size();
      walkMembers(Set, /*OpensNested=*/false, [&](MDNode *Member, MDNode *) {
        if (isSet(*Member))
          Pending.push_back({Member, false});
      });
      std::reverse(Pending.begin() + First, Pending.end());
    }
  }
}

MDNode *carry::mapMembers(MDNode &Root, const KindInfo &Kind, MappedSets &Inner,
                          function_ref<MDNode *(MDNode *, MDNode *)> Image) {
  if (MDNode *Inside = insideObjection(Root);
      Inside && !insideObjection(*Inside)) {
    MDNode *Mapped = mapMembers(*Inside, Kind, Inner, Image);
    return Mapped ? asObjection(Mapped) : nullptr;
  }
  auto Map = [&](MDNode *Whole) {
    SmallSetVector<MDNode *, 4> Members;
    walkMembers(Whole, /*OpensNested=*/false, [&](MDNode *Node, MDNode *Set) {
      MDNode *Mapped =
          isSet(*Node) ? Inner.lookup({&Kind, Node}) : Image(Node, Set);
      if (Mapped)
        Members.insert(Mapped);
    });
    return nodeForMembers(Root.getContext(), Members.getArrayRef());
  };
  MDNode *Result = nullptr;
  auto IsNew = [&](MDNode *Set) {
    return Set == &Root ? !std::exchange(Result, &Root)
                        : Inner.try_emplace({&Kind, Set}).second;
  };
  walkInnerSets(Root, IsNew, [&](MDNode *Set) {
    MDNode *Mapped = Map(Set);
    (Set == &Root ? Result : Inner[{&Kind, Set}]) = Mapped;
  });
  return Result;
}

// Loose members are packed before packs are, so that the nesting stays shallow.
MDNode *carry::packedNode(LLVMContext &Ctx, ArrayRef<MDNode *> Members) {
  if (Members.size() <= MostMembers)
    return nodeForMembers(Ctx, Members);
  SmallVector<MDNode *, 8> Packs, Loose;
  for (MDNode *Member : Members)
    (isSet(*Member) && !Member->isDistinct() ? Packs : Loose).push_back(Member);
  if (Packs.size() > MostMembers / 2) {
    Packs.clear();
    Loose.assign(Members.begin(), Members.end());
  }
  // A set of one would be an objection.
  MDNode *Last = Packs.empty() ? Loose.pop_back_val() : nullptr;
  SmallVector<Metadata *, 8> Operands = {MDString::get(Ctx, SetMarker)};
  append_range(Operands, Packs);
  Operands.push_back(nodeForMembers(Ctx, Loose));
  if (Last)
    Operands.push_back(Last);
  return MDNode::get(Ctx, Operands);
}

MDNode *carry::uniteNodes(MDNode *A, MDNode *B) {
  if (!A || !B || A == B)
    return A ? A : B;
  SmallSetVector<MDNode *, 8> Members;
  for (MDNode *Side : {A, B})
    walkMembers(Side, /*OpensNested=*/false, [&](MDNode *Member, MDNode *Set) {
      Members.insert(Set && Set->isDistinct() ? Set : Member);
    });
  return packedNode(A->getContext(), Members.getArrayRef());
}

std::string carry::describeNode(const MDNode &Node, ModuleSlotTracker &MST) {
  std::string Text;
  raw_string_ostream OS(Text);
  Node.print(OS, MST);
  size_t Equals = Text.find(" = ");
  return Text.substr(Equals == Text.npos ? 0 : Equals + 3);
}
