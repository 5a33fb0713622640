//===- CarriedKinds.cpp - The kinds to carry ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/CarriedKinds.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

using namespace llvm;

static constexpr StringLiteral ListName = "llvm.carry";
static constexpr StringLiteral ClaimPolicy = "all";

namespace {

struct KindParser : cl::parser<std::string> {
  using cl::parser<std::string>::parser;

  bool parse(cl::Option &O, StringRef, StringRef Text, std::string &Value) {
    auto [Name, Policy] = Text.split(':');
    if (Name.empty())
      return O.error("a kind needs a name");
    if (Name != Text && Policy != ClaimPolicy)
      return O.error("'" + Policy + "' is not a policy: write '" + Name +
                     "' or '" + Name + ":all'");
    Value = Text.str();
    return false;
  }
};

struct Entry {
  StringRef Name;
  bool IsClaim;
};

} // namespace

static cl::list<std::string, bool, KindParser>
    KindsOption("carry-metadata", cl::CommaSeparated,
                cl::value_desc("kind[:all]"),
                cl::desc("Metadata kinds to carry into machine code"));

static cl::list<std::string> SymbolsOption(
    "carry-symbols", cl::CommaSeparated, cl::value_desc("kind"),
    cl::desc("Carry these kinds, and emit a symbol for each of their tags"));

ArrayRef<std::string> llvm::getKindsWithSymbols() { return SymbolsOption; }

static std::optional<Entry> parseEntry(const MDNode &Node) {
  auto Text = [&](unsigned Index) {
    auto *String = dyn_cast_or_null<MDString>(Node.getOperand(Index));
    return String ? String->getString() : StringRef();
  };
  unsigned Size = Node.getNumOperands();
  if (Size < 1 || Size > 2 || Text(0).empty() ||
      (Size == 2 && Text(1) != ClaimPolicy))
    return std::nullopt;
  return Entry{Text(0), Size == 2};
}

bool CarriedKind::isBuiltIn() const {
  constexpr unsigned BuiltIn[] = {
#define LLVM_FIXED_MD_KIND(EnumID, Name, Value) Value,
#include "llvm/IR/FixedMetadataKinds.def"
#undef LLVM_FIXED_MD_KIND
  };
  return ID < std::size(BuiltIn);
}

CarriedKinds llvm::getCarriedKinds(const Module &M) {
  CarriedKinds Kinds;
  const NamedMDNode *List = M.getNamedMetadata(ListName);
  if (!List)
    return Kinds;
  SmallPtrSet<const MDNode *, 8> Seen;
  for (const MDNode *Node : List->operands()) {
    std::optional<Entry> E =
        Seen.insert(Node).second ? parseEntry(*Node) : std::nullopt;
    if (E && none_of(Kinds, [&](CarriedKind &K) { return K.Name == E->Name; }))
      Kinds.push_back({E->Name, M.getMDKindID(E->Name), E->IsClaim});
  }
  return Kinds;
}

CarriedKinds llvm::getKindsToBeCarried(const Module &M) {
  CarriedKinds Kinds = getCarriedKinds(M);
  auto Add = [&](StringRef Name, bool IsClaim) {
    if (none_of(Kinds, [&](CarriedKind &K) { return K.Name == Name; }))
      Kinds.push_back({Name, M.getMDKindID(Name), IsClaim});
  };
  for (StringRef Text : KindsOption)
    Add(Text.split(':').first, Text.contains(':'));
  for (StringRef Name : SymbolsOption)
    Add(Name, false);
  return Kinds;
}

void llvm::addCarriedKind(Module &M, StringRef Name, bool IsClaim) {
  LLVMContext &Ctx = M.getContext();
  SmallVector<Metadata *, 2> Words = {MDString::get(Ctx, Name)};
  if (IsClaim)
    Words.push_back(MDString::get(Ctx, ClaimPolicy));
  MDNode *Node = MDNode::get(Ctx, Words);
  NamedMDNode *List = M.getOrInsertNamedMetadata(ListName);
  if (!is_contained(List->operands(), Node))
    List->addOperand(Node);
}

Error carry::chooseKinds(Module &M) {
  for (StringRef Text : KindsOption)
    addCarriedKind(M, Text.split(':').first, Text.contains(':'));
  for (StringRef Name : SymbolsOption)
    if (!Name.empty() && none_of(getCarriedKinds(M), [&](const CarriedKind &K) {
          return K.Name == Name;
        }))
      addCarriedKind(M, Name);

  const NamedMDNode *List = M.getNamedMetadata(ListName);
  if (!List)
    return Error::success();
  StringMap<bool> Policies;
  for (unsigned I = 0, Size = List->getNumOperands(); I != Size; ++I) {
    std::optional<Entry> E = parseEntry(*List->getOperand(I));
    if (!E)
      return createStringError(
          inconvertibleErrorCode(),
          "entry " + Twine(I + 1) +
              R"( of !llvm.carry is not !{!"kind"} or !{!"kind", !"all"})");
    if (Policies.try_emplace(E->Name, E->IsClaim).first->second != E->IsClaim)
      return createStringError(
          inconvertibleErrorCode(),
          "!llvm.carry and -carry-metadata give the kind '" + E->Name +
              "' both the default policy and the policy 'all'");
  }
  return Error::success();
}
