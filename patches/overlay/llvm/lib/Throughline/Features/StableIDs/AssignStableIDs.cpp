//===- AssignStableIDs.cpp - Choosing IDs ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/KindTable.h"
#include "StableIDRanges.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StableIDs.h"
#include "llvm/Support/MD5.h"
#include <map>

using namespace llvm;
using namespace llvm::carry;

/// An ID is positive, so that it prints alike as signed and unsigned, and past
/// 2^53, so that JSON always has it as a string.
static constexpr uint64_t LowestID = uint64_t(1) << 62;
static constexpr uint64_t FirstIDChoices = LowestID - UINT32_MAX;

namespace {

/// The IDs that are in use, or were.
class TakenIDs {
  /// Disjoint spans, from the first ID to the one past the last.
  std::map<uint64_t, uint64_t> Spans;

public:
  bool overlaps(uint64_t First, uint64_t Count) const {
    auto Next = Spans.lower_bound(First + Count);
    return Next != Spans.begin() && std::prev(Next)->second > First;
  }

  void take(uint64_t First, uint64_t Count) {
    uint64_t End = SaturatingAdd(First, Count);
    for (auto Next = Spans.upper_bound(End);
         Next != Spans.begin() && std::prev(Next)->second >= First;) {
      First = std::min(First, std::prev(Next)->first);
      End = std::max(End, std::prev(Next)->second);
      Spans.erase(std::prev(Next));
    }
    Spans[First] = End;
  }
};

class Assigner {
  Module &M;
  const std::string ModuleName;
  const unsigned Kind;
  TakenIDs Taken;
  /// How often each identity was tried, so that many alike stay linear.
  StringMap<unsigned> Attempts;

  uint64_t shapeOf(const Function &F) const;
  std::string identityOf(const Function &F, uint64_t Shape) const;
  uint64_t reserve(StringRef Identity, uint64_t Count);

public:
  Assigner(Module &M, std::string ModuleName);
  bool assign(Function &F);
};

} // namespace

/// Whether other modules may have a copy that is the same function.
static bool isShared(const Function &F) {
  return F.hasLinkOnceODRLinkage() || F.hasWeakODRLinkage() ||
         F.hasAvailableExternallyLinkage();
}

/// Whether no other module of a program can define this name.
static bool isSoleDefinition(const GlobalValue &GV) {
  return GV.hasExternalLinkage() && GV.hasName() && !GV.isDeclaration() &&
         !GV.hasComdat();
}

/// Without the suffixes `.N`, which LLVM counts up over the whole module.
static StringRef stemOf(StringRef Name) {
  for (;;) {
    auto [Stem, Suffix] = Name.rsplit('.');
    if (Suffix.empty() || !all_of(Suffix, isDigit))
      return Name;
    Name = Stem;
  }
}

std::string llvm::getStableModuleName(const Module &M) {
  // One sole definition is enough. The least is seldom another after an edit.
  // Discardable ones do not count, since they come and go with their callers.
  std::optional<std::pair<bool, StringRef>> Best;
  for (const GlobalValue &GV : M.global_values()) {
    if (GV.isDeclaration() || GV.isDiscardableIfUnused() ||
        GV.hasAppendingLinkage() || GV.hasComdat() || !GV.hasName())
      continue;
    std::pair Rank(!isSoleDefinition(GV), GV.getName());
    Best = Best ? std::min(*Best, Rank) : Rank;
  }
  return (fileNameOf(M) + (Best ? ":" + Best->second : Twine())).str();
}

Assigner::Assigner(Module &M, std::string ModuleName)
    : M(M), ModuleName(std::move(ModuleName)),
      Kind(M.getMDKindID(StableIDKind)) {
  for (const IDRange &Range : getIDRanges(M))
    Taken.take(Range.First, Range.Count);
  // Code may have come from a module whose list did not.
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      for (uint64_t ID : getStableIDs(I))
        Taken.take(ID, 1);
}

/// Constants and local names are left out: `__LINE__` and the numbers of
/// strings change with an edit elsewhere.
uint64_t Assigner::shapeOf(const Function &F) const {
  MD5 Hash;
  for (const Instruction &I : instructions(F)) {
    if (I.isDebugOrPseudoInst())
      continue;
    Hash.update(I.hasMetadata(Kind) ? "\n+" : "\n");
    Hash.update(I.getOpcodeName());
    for (const Value *Operand : I.operands()) {
      Hash.update(",");
      if (auto *GV = dyn_cast<GlobalValue>(Operand);
          GV && !GV->hasLocalLinkage())
        Hash.update(GV->getName());
    }
  }
  return Hash.final().low();
}

std::string Assigner::identityOf(const Function &F, uint64_t Shape) const {
  StringRef Name = F.getName();
  if (isSoleDefinition(F))
    return Name.str();
  // Other flags or macros can give another module another body for the name.
  if (isShared(F))
    return join_items('\0', Name, utostr(Shape));
  // Where a counter made the name, the body is what stays the same.
  if (StringRef Stem = stemOf(Name); Stem != Name || Name.empty())
    return join_items('\0', Stem, utostr(Shape), ModuleName);
  return join_items('\0', Name, "", ModuleName);
}

/// A function's IDs are consecutive, which makes a chance collision far less
/// likely than a hash for each instruction would.
uint64_t Assigner::reserve(StringRef Identity, uint64_t Count) {
  for (unsigned &Attempt = Attempts[Identity];;) {
    uint64_t Hash = MD5Hash(join_items('\0', utostr(Attempt++), Identity));
    uint64_t First = LowestID + Hash % FirstIDChoices;
    if (!Taken.overlaps(First, Count)) {
      Taken.take(First, Count);
      return First;
    }
  }
}

bool Assigner::assign(Function &F) {
  SmallVector<Instruction *, 64> Lacking;
  for (Instruction &I : instructions(F))
    if (!I.isDebugOrPseudoInst() && !I.hasMetadata(Kind))
      Lacking.push_back(&I);
  if (Lacking.empty())
    return false;

  uint32_t Count = Lacking.size();
  uint64_t Shape = shapeOf(F);
  uint64_t First = reserve(identityOf(F, Shape), Count);
  for (auto [Index, I] : enumerate(Lacking))
    I->setMetadata(Kind, getStableIDNode(M.getContext(), First + Index));
  addIDRange(M, {First, Count, F.getName(), isShared(F) ? "" : fileNameOf(M),
                 isShared(F) ? StringRef() : ModuleName, Shape});
  return true;
}

bool llvm::assignStableIDs(Module &M, StringRef ModuleName) {
  if (!KindTable::of(M)->find(StableIDKind))
    addCarriedKind(M, StableIDKind);
  Assigner A(M, ModuleName.empty() ? getStableModuleName(M) : ModuleName.str());
  bool Changed = false;
  for (Function &F : M)
    Changed |= A.assign(F);
  return Changed;
}
