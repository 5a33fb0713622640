//===- CarriedKinds.cpp - The kinds to carry ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/CarriedKinds.h"
#include "KindTable.h"
#include "OtherTags.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

namespace {

struct KindParser : cl::parser<std::string> {
  using cl::parser<std::string>::parser;

  bool parse(cl::Option &O, StringRef, StringRef Text, std::string &Value) {
    if (Error E = TagPolicies::parseKind(Text).takeError())
      return O.error(toString(std::move(E)));
    Value = Text.str();
    return false;
  }
};

} // namespace

static cl::list<std::string, bool, KindParser>
    KindsOption("carry-metadata", cl::CommaSeparated,
                cl::value_desc("kind[:policy...]"),
                cl::desc("Metadata kinds to carry into machine code"));

static cl::list<std::string, bool, KindParser> SymbolsOption(
    "carry-symbols", cl::CommaSeparated, cl::value_desc("kind[:policy...]"),
    cl::desc("Carry these kinds, and emit a symbol for each of their tags"));

static cl::opt<bool> ReasonsOption(
    "carry-reasons",
    cl::desc("Tag each machine instruction that stands for no IR instruction "
             "with the reason why it was made"));

SmallVector<StringRef> llvm::getKindsWithSymbols() {
  return map_to_vector(SymbolsOption,
                       [](StringRef Text) { return Text.split(':').first; });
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
  std::shared_ptr<const KindTable> Table = KindTable::of(M);
  return to_vector_of<CarriedKind, 2>(make_pointee_range(Table->kinds()));
}

/// The entries that the flags ask for and \p M lacks.
static SmallVector<KindEntry> missingKinds(const Module &M) {
  std::shared_ptr<const KindTable> Table = KindTable::of(M);
  SmallVector<KindEntry> Missing;
  DenseSet<StringRef> Added;
  auto Ask = [&](StringRef Text) {
    auto [Name, Policies] = cantFail(TagPolicies::parseKind(Text));
    if (const KindInfo *Listed = Table->find(Name);
        !Listed || !Listed->satisfies(Policies)) {
      Missing.push_back({Name, Policies});
      Added.insert(Name);
    }
  };
  for_each(KindsOption, Ask);
  // A symbol's kind that names no policy may have either.
  for (StringRef Text : SymbolsOption)
    if (Text.contains(':') || (!Table->find(Text) && !Added.contains(Text)))
      Ask(Text);
  if (ReasonsOption)
    Ask(ReasonKind);
  return Missing;
}

CarriedKinds llvm::getKindsToBeCarried(const Module &M) {
  CarriedKinds Kinds = getCarriedKinds(M);
  std::shared_ptr<const KindTable> Table = KindTable::of(M);
  DenseSet<StringRef> Added;
  for (auto [Name, Policies] : missingKinds(M))
    if (!Table->find(Name) && Added.insert(Name).second)
      Kinds.push_back({Name, M.getMDKindID(Name), Policies});
  return Kinds;
}

void llvm::addCarriedKind(Module &M, StringRef Name, bool IsClaim) {
  addCarriedKind(M, Name, TagPolicies{IsClaim});
}

void llvm::addCarriedKind(Module &M, StringRef Name, TagPolicies Policies) {
  addCarriedKinds(M, KindEntry(Name, Policies));
}

Error carry::chooseKinds(Module &M) {
  addCarriedKinds(M, missingKinds(M));
  addKindsOfFeatures(M);
  return KindTable::of(M)->check();
}
