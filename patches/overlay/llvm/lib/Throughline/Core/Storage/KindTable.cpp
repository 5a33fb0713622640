//===- KindTable.cpp - Finding carried kinds ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KindTable.h"
#include "Context.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

/// Up to here, asking for each kind is quicker than listing the attachments.
static constexpr size_t MostKindsToAskFor = 3;

std::shared_ptr<const KindTable> KindTable::of(const Module &M) {
  static const KindTable Empty;
  const NamedMDNode *List = M.getNamedMetadata(ListName);
  if (!List)
    return {std::shared_ptr<void>(), &Empty};

  // While passes run, the list only grows.
  Context &C = Context::get(M.getContext());
  if (C.ModuleOfRun == &M &&
      C.KindsOfRun->Entries.size() == List->getNumOperands())
    return C.KindsOfRun;

  if (!C.LastKinds || !equal(C.LastKinds->Entries, List->operands())) {
    auto Table = std::make_shared<KindTable>();
    Table->read(M, *List);
    C.LastKinds = std::move(Table);
  }
  return C.LastKinds;
}

/// An error is the rest of a sentence about the entry.
static Expected<KindEntry> parseEntry(const MDNode &Node) {
  SmallVector<StringRef, 2> Words;
  for (const MDOperand &Operand : Node.operands()) {
    auto *String = dyn_cast_or_null<MDString>(Operand);
    Words.push_back(String ? String->getString() : StringRef());
  }
  if (Words.empty() || is_contained(Words, ""))
    return createStringError(
        R"( is not !{!"kind"} or !{!"kind", !"policy", ...})");
  auto Policies = TagPolicies::parse(ArrayRef(Words).drop_front());
  if (!Policies)
    return createStringError(" is not valid: " +
                             toString(Policies.takeError()));
  return KindEntry(Words.front(), *Policies);
}

void KindTable::read(const Module &M, const NamedMDNode &List) {
  auto Complain = [&](const Twine &Why) {
    if (Fault.empty())
      Fault = Why.str();
  };
  MapVector<StringRef, TagPolicies> Listed;
  for (const MDNode *Node : List.operands()) {
    Expected<KindEntry> Entry = parseEntry(*Node);
    Entries.push_back(Entry ? Node : nullptr);
    if (!Entry) {
      Complain("entry " + Twine(Entries.size()) + " of !llvm.carry" +
               toString(Entry.takeError()));
      continue;
    }
    auto [Name, Policies] = *Entry;
    TagPolicies &All = Listed.insert(*Entry).first->second;
    if (Name == ReasonKind && Policies.bits())
      Complain("the kind '" + Name + "' takes no policy");
    else if (All.IsClaim == Policies.IsClaim)
      All.add(Policies);
    else
      Complain("!llvm.carry and -carry-metadata give the kind '" + Name +
               "' both the default policy and the policy 'all'");
  }
  Context &C = Context::get(M.getContext());
  for (auto [Name, Policies] : Listed)
    add(C.intern({Name, M.getMDKindID(Name), Policies}, Kinds.size()));

  if (none_of(Kinds, [](const KindInfo *Kind) { return Kind->isBuiltIn(); }))
    return;
  Custom = std::make_unique<KindTable>();
  for (const KindInfo *Kind : Kinds)
    if (!Kind->isBuiltIn())
      Custom->add(*Kind);
}

void KindTable::add(const KindInfo &Kind) {
  assert(!find(Kind.ID) && "A table has each kind once");
  Kinds.push_back(&Kind);
  if (Kind.ID >= ByID.size())
    ByID.resize(Kind.ID + 1);
  ByID[Kind.ID] = ByName[Kind.Name] = &Kind;
  Used.add(Kind);
  if (Kind.isReason())
    Reasons = &Kind;
}

const KindInfo &KindTable::findOrMake(const Module &M, StringRef Name) const {
  if (const KindInfo *Listed = find(Name))
    return *Listed;
  // With no ID, since a new one would show in the module's bitcode.
  LLVMContext &Ctx = M.getContext();
  return Context::get(Ctx).intern({MDString::get(Ctx, Name)->getString(), ~0u},
                                  Kinds.size());
}

KindTable::Attached KindTable::attachedTo(const Instruction &I) const {
  Attached Found;
  if (Kinds.size() <= MostKindsToAskFor) {
    for (const KindInfo *Kind : Kinds)
      if (MDNode *Node = I.getMetadata(Kind->ID))
        Found.push_back({Kind, Node});
    return Found;
  }

  SmallVector<std::pair<unsigned, MDNode *>, 8> All;
  I.getAllMetadata(All);
  for (auto [ID, Node] : All)
    if (const KindInfo *Kind = find(ID))
      Found.push_back({Kind, Node});
  sort(Found, [](const auto &A, const auto &B) {
    return A.first->Rank < B.first->Rank;
  });
  return Found;
}

Error KindTable::check() const {
  return Fault.empty() ? Error::success() : createStringError(Fault);
}

void carry::addCarriedKinds(Module &M, ArrayRef<KindEntry> Kinds) {
  if (Kinds.empty())
    return;
  LLVMContext &Ctx = M.getContext();
  NamedMDNode *List = M.getOrInsertNamedMetadata(KindTable::ListName);
  SmallPtrSet<const MDNode *, 8> Listed(List->op_begin(), List->op_end());
  for (auto [Name, Policies] : Kinds) {
    SmallVector<Metadata *, 2> Words = {MDString::get(Ctx, Name)};
    for (StringRef Word : Policies.words())
      Words.push_back(MDString::get(Ctx, Word));
    if (MDNode *Entry = MDNode::get(Ctx, Words); Listed.insert(Entry).second)
      List->addOperand(Entry);
  }
}
