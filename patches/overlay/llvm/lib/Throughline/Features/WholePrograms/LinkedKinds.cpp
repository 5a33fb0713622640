//===- LinkedKinds.cpp - The kinds that a link carries --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LinkedKinds.h"
#include "Core/Storage/KindTable.h"
#include "Features/Loops/LoopTagMetadata.h"
#include "NamedMetadataProbe.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::lto;

using carry::KindTable;

static StringRef describePolicy(bool IsClaim) {
  return IsClaim ? "the policy 'all'" : "the default policy";
}

Expected<unsigned> LinkedKinds::add(const CarriedKind &New, StringRef Where) {
  auto [Entry, IsNew] = Indices.try_emplace(New.Name, Kinds.size());
  if (IsNew)
    Kinds.push_back({New.Name.str(), New, Where.str()});
  Kind &Old = Kinds[Entry->second];
  if (Old.Policies.IsClaim == New.IsClaim) {
    Old.Policies.add(New);
    return Entry->second;
  }
  return createStringError("!llvm.carry gives the kind '" + New.Name + "' " +
                           describePolicy(Old.Policies.IsClaim) + " in " +
                           Old.FirstListedIn + " and " +
                           describePolicy(New.IsClaim) + " in " + Where);
}

Error LinkedKinds::addFile(ArrayRef<BitcodeModule> Modules) {
  Files.push_back({Modules.front(), {}});
  for (BitcodeModule BM : Modules) {
    if (!mayHaveNamedMetadata(BM, KindTable::ListName))
      continue;
    StringRef Name = BM.getModuleIdentifier();
    LLVMContext Ctx;
    Expected<std::unique_ptr<Module>> M = loadNamedMetadata(BM, Ctx);
    if (!M)
      return M.takeError();
    CarriedKinds Listed = getCarriedKinds(**M);
    // This finds a malformed list, or one that a flag contradicts.
    if (Error E = carry::chooseKinds(**M))
      return createFileError(Name, std::move(E));
    for (const CarriedKind &K : Listed)
      if (Error E = add(K, Name).moveInto(Files.back().Listed.emplace_back()))
        return E;
  }
  return Error::success();
}

Error LinkedKinds::addFlags() {
  LLVMContext Ctx;
  Module Scratch("", Ctx);
  writeTo(Scratch);
  if (Error E = carry::chooseKinds(Scratch))
    return E;
  for (const CarriedKind &K : getCarriedKinds(Scratch))
    if (Error E = add(K, "the linker's flags").takeError())
      return E;
  return Error::success();
}

static bool hasLoopTag(const Instruction &I, StringRef Kind) {
  const MDNode *Loop = I.getMetadata(LLVMContext::MD_loop);
  return Loop && any_of(Loop->operands(), [&](const MDOperand &Operand) {
           std::optional<CarriedTag> Tag = carry::parseLoopTag(Operand);
           return Tag && Tag->Kind == Kind;
         });
}

static bool hasTags(const Module &M, StringRef Kind) {
  unsigned ID = M.getMDKindID(Kind);
  if (any_of(M.global_objects(), [&](auto &G) { return G.hasMetadata(ID); }))
    return true;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (I.hasMetadata(ID) || hasLoopTag(I, Kind))
        return true;
  return false;
}

Error LinkedKinds::checkFilesStandAlone() const {
  for (auto [BM, Listed] : Files) {
    Expected<BitcodeLTOInfo> Info = BM.getLTOInfo();
    if (!Info)
      return Info.takeError();
    if (!Info->IsThinLTO || Listed.size() == Kinds.size())
      continue;
    LLVMContext Ctx;
    // Bitcode that was minimized for the thin link has no IR to read.
    auto M = expectedToOptional(BM.parseModule(Ctx));
    for (auto [Index, K] : enumerate(Kinds))
      if (M && !is_contained(Listed, Index) && hasTags(**M, K.Name))
        return createStringError(
            BM.getModuleIdentifier() + " has tags of the kind '" + K.Name +
            "', which is listed in " + K.FirstListedIn +
            "; with --thinlto-index-only, --thinlto-emit-index-files or "
            "--thinlto-distributor a back end sees only its own file's "
            "!llvm.carry: list the kind there "
            "too");
  }
  return Error::success();
}

void LinkedKinds::writeTo(Module &M) const {
  M.getOrInsertNamedMetadata(KindTable::ListName)->clearOperands();
  SmallVector<carry::KindEntry> Entries;
  for (const Kind &K : Kinds)
    Entries.push_back({K.Name, K.Policies});
  carry::addCarriedKinds(M, Entries);
}

std::string LinkedKinds::str() const {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const Kind &K : Kinds)
    OS << K.Name.size() << ':' << K.Name << ',' << K.Policies.bits() << ',';
  return Text;
}
