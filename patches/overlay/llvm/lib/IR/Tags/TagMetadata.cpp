//===- TagMetadata.cpp - Tags as IR metadata ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/TagMetadata.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TagAudit.h"

using namespace llvm;
using namespace llvm::carry;

bool carry::isSet(const MDNode &Node) {
  if (!isa<MDTuple>(Node) || Node.getNumOperands() == 0)
    return false;
  auto *First = dyn_cast_or_null<MDString>(Node.getOperand(0));
  return First && First->getString() == SetMarker;
}

/// A distinct set is a mark of the audit's, and is always opened.
static void walkMembers(MDNode *Root, bool OpensNested,
                        function_ref<void(MDNode *, MDNode *)> Visit) {
  SmallPtrSet<MDNode *, 8> SeenSets;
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

/// Keeps the outermost set small, so that a chain of merges stays linear. Loose
/// members are packed before packs are, so that the nesting stays shallow.
static MDNode *packedNode(LLVMContext &Ctx, ArrayRef<MDNode *> Members) {
  constexpr size_t MostMembers = 32;
  if (Members.size() <= MostMembers)
    return nodeForMembers(Ctx, Members);
  SmallVector<MDNode *, 8> Packs, Loose;
  for (MDNode *Member : Members)
    (isSet(*Member) && !Member->isDistinct() ? Packs : Loose).push_back(Member);
  if (Packs.size() > MostMembers / 2) {
    Packs.clear();
    Loose.assign(Members.begin(), Members.end());
  }
  SmallVector<Metadata *, 8> Operands = {MDString::get(Ctx, SetMarker)};
  append_range(Operands, Packs);
  Operands.push_back(nodeForMembers(Ctx, Loose));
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

Role carry::roleOf(const Instruction &I) {
  if (isa<ReturnInst>(I))
    return Role::Return;
  bool IsCall = isa<CallBase>(I) && !isa<IntrinsicInst>(I);
  return IsCall || I.mayReadOrWriteMemory() ? Role::Access : Role::Computation;
}

TagSet carry::readTags(const Instruction &I, const CarriedKinds &Kinds,
                       bool OpensNested) {
  bool HasClaims = hasClaims(Kinds);
  unsigned NumKinds = 0, LastRank = 0;
  MDNode *Last = nullptr;
  for (unsigned Rank = 0; Rank != Kinds.size(); ++Rank)
    if (MDNode *Attached = I.getMetadata(Kinds[Rank].ID)) {
      ++NumKinds;
      LastRank = Rank;
      Last = Attached;
    }
  if (!Last && !HasClaims)
    return {};
  Context &C = Context::get(I.getContext());
  if (NumKinds == 1 && !HasClaims && !C.getAudit() && !isSet(*Last))
    return C.makeSingle(Kinds[LastRank].Name, LastRank, Last, roleOf(I));

  SmallVector<const Attachment *, 4> Members;
  for (const CarriedKind &Kind : Kinds)
    if (MDNode *Attached = I.getMetadata(Kind.ID))
      walkMembers(Attached, OpensNested || Kind.IsClaim,
                  [&](MDNode *Node, MDNode *Set) {
                    Audit *A = C.getAudit();
                    Origin *From =
                        A ? A->findOrigin(I, Kind, Node, Set) : nullptr;
                    Members.push_back(C.attach(Kinds, Kind.Name, Node, From));
                  });
  Role R = roleOf(I);
  return C.makeSet(Members, R, HasClaims && R == Role::Access);
}

void carry::writeTags(Instruction &I, const CarriedKinds &Kinds, TagSet Tags) {
  SmallVector<const Attachment *, 4> All = attachmentsOf(Tags);
  for (const CarriedKind &Kind : Kinds) {
    SmallSetVector<MDNode *, 4> Members;
    for (const Attachment *A : All)
      if (A->Tag.Kind == Kind.Name)
        Members.insert(A->From && A->From->Wrapper ? A->From->Wrapper
                                                   : A->Tag.Node);
    I.setMetadata(Kind.ID, packedNode(I.getContext(), Members.getArrayRef()));
  }
}

TagSet TagSet::get(const Instruction &I) {
  return readTags(I, getCarriedKinds(*I.getModule()));
}

TagSet TagSet::get(const Module &M, StringRef Kind, MDNode *Node) {
  Context &C = Context::get(M.getContext());
  CarriedKinds Kinds = getCarriedKinds(M);
  SmallVector<const Attachment *, 4> Members;
  forEachMember(Node, [&](MDNode *Member, MDNode *) {
    Members.push_back(C.attach(Kinds, Kind, Member, nullptr));
  });
  return C.makeSet(Members, Role::Computation, false);
}
