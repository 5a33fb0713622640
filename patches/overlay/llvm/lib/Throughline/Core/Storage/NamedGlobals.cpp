//===- NamedGlobals.cpp - Tags that name globals --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/NamedGlobals.h"
#include "KindTable.h"
#include "TagRewriter.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

static constexpr StringLiteral SymbolMarker = "llvm.carry.symbol";

std::optional<StringRef> carry::symbolIn(const Metadata *MD) {
  auto *Node = dyn_cast_or_null<MDTuple>(MD);
  if (!Node || Node->getNumOperands() != 2 || !Node->getOperand(0) ||
      !Node->getOperand(0).equalsStr(SymbolMarker))
    return std::nullopt;
  auto *Name = dyn_cast_or_null<MDString>(Node->getOperand(1));
  if (!Name || Name->getString().empty())
    return std::nullopt;
  return Name->getString();
}

static bool refersToGlobal(Constant *Root) {
  SmallSetVector<Constant *, 4> Parts;
  Parts.insert(Root);
  for (size_t Next = 0; Next != Parts.size(); ++Next) {
    if (isa<GlobalValue, BlockAddress>(Parts[Next]))
      return true;
    for (Value *Operand : Parts[Next]->operand_values())
      Parts.insert(cast<Constant>(Operand));
  }
  return false;
}

/// What stands for \p Operand once its global is gone, if it has one. For a
/// constant that is made from a global, that is its text.
static Metadata *nameOf(const MDOperand &Operand) {
  auto *C = mdconst::dyn_extract_or_null<Constant>(Operand);
  if (!C || isa<ConstantData>(C) || !refersToGlobal(C))
    return nullptr;
  LLVMContext &Ctx = C->getContext();
  if (isa<GlobalValue>(C))
    return C->hasName() ? MDTuple::get(Ctx, {MDString::get(Ctx, SymbolMarker),
                                             MDString::get(Ctx, C->getName())})
                        : nullptr;
  std::string Text;
  raw_string_ostream OS(Text);
  C->printAsOperand(OS);
  return MDString::get(Ctx, Text);
}

/// LLVM's own kinds have rules of their own.
static SmallVector<unsigned, 2> kindIDsOf(ArrayRef<const Module *> Modules) {
  SmallVector<unsigned, 2> IDs;
  for (const Module *M : Modules)
    for (const CarriedKind &Kind : getKindsToBeCarried(*M))
      if (!Kind.isBuiltIn())
        IDs.push_back(Kind.ID);
  sort(IDs);
  return IDs;
}

static bool mayBeInMetadata(const GlobalValue &Global) {
  return Global.isUsedByMetadata() ||
         any_of(Global.materialized_users(), [](const User *U) {
           return isa<ConstantExpr>(U) && U->isUsedByMetadata();
         });
}

NameKeeper::NameKeeper(Module &Kept, Hook H) : M(H.gate(&Kept)) {
  if (M && !kindIDsOf(M).empty() && any_of(M->global_values(), mayBeInMetadata))
    note(*M);
}

template <typename Unit> void NameKeeper::note(Unit &Code) {
  auto Note = [&](const MDNode &Node, unsigned Index) -> Metadata * {
    if (Metadata *Name = nameOf(Node.getOperand(Index)))
      Mentions.try_emplace({&Node, Index}, Mention{Name, Node.isUniqued()});
    return nullptr;
  };
  TagRewriter(kindIDsOf(M), Note).rewrite(Code);
}

template void NameKeeper::note(Function &);

void NameKeeper::repair() {
  SmallPtrSet<const MDNode *, 8> WereUniqued;
  decltype(Mentions) Broken;
  for (const auto &[Place, Old] : Mentions)
    if (nameOf(Place.first->getOperand(Place.second)) != Old.Name) {
      Broken[Place] = Old;
      if (Old.WasUniqued)
        WereUniqued.insert(Place.first);
    }
  if (Broken.empty())
    return;
  auto Choose = [&](const MDNode &Node, unsigned Index) {
    return Broken.lookup({&Node, Index}).Name;
  };
  auto WasUniqued = [&](const MDNode &N) { return WereUniqued.contains(&N); };
  TagRewriter(kindIDsOf(M), Choose, WasUniqued).rewrite(*M);
  Mentions.clear();
  note(*M);
}

void MovedNames::hide(Function &Body, Function &Moved) {
  if (!KindIDs)
    KindIDs = kindIDsOf({&From, &To});
  if (!IsOn || KindIDs->empty())
    return;
  auto Choose = [&](const MDNode &Node, unsigned Index) {
    Metadata *Name = nameOf(Node.getOperand(Index));
    if (symbolIn(Name))
      Hidden[Name] = mdconst::extract<GlobalValue>(Node.getOperand(Index));
    return Name;
  };
  TagRewriter(*KindIDs, Choose).rewrite(Body);
  Functions.push_back(&Moved);
}

void MovedNames::restore(
    const ValueMap<const Value *, WeakTrackingVH> &Linked) {
  if (Hidden.empty())
    return;
  auto Choose = [&](const MDNode &Node, unsigned Index) -> Metadata * {
    const Metadata *Name = Node.getOperand(Index);
    auto *Old = cast_or_null<GlobalValue>(Hidden.lookup(Name));
    GlobalValue *New = Old ? To.getNamedValue(*symbolIn(Name)) : nullptr;
    bool IsSame = New && (Linked.lookup(Old) == New ||
                          !(Old->hasLocalLinkage() || New->hasLocalLinkage()));
    return IsSame ? ConstantAsMetadata::get(New) : nullptr;
  };
  TagRewriter Rewriter(*KindIDs, Choose);
  for (Value *F : Functions)
    if (F)
      Rewriter.rewrite(*cast<Function>(F));
}
