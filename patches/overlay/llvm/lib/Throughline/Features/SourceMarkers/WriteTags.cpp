//===- WriteTags.cpp - Attaches the tags of source ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Features/SourceMarkers/WriteTags.h"
#include "Core/Storage/TagMetadata.h"
#include "Features/IfConversion/IfConversionRequest.h"
#include "Features/Loops/LoopTagMetadata.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Features/SourceMarkers/MarkerSyntax.h"

using namespace llvm;
using namespace llvm::carry;

static Error carryKind(Module &M, const SourceTag &Written) {
  CarriedKind Kind = {Written.Kind, M.getMDKindID(Written.Kind),
                      Written.Policies};
  if (Kind.isBuiltIn())
    return createStringError("LLVM has its own meaning for the kind '" +
                             Kind.Name + "': choose another name");
  const KindInfo *Listed = KindTable::of(M)->find(Kind.ID);
  if (Listed && Listed->IsClaim != Kind.IsClaim)
    return createStringError("the kind '" + Kind.Name +
                             "' has both the default policy and the policy "
                             "'all': write it the same way everywhere");
  if (!Listed || !Listed->satisfies(Kind))
    addCarriedKind(M, Kind.Name, Written.Policies);
  return Error::success();
}

Expected<CarriedTag> carry::carrySourceTag(Module &M, StringRef Arguments) {
  Expected<SourceTag> Written = SourceTagParser(Arguments).parse();
  if (Error E = Written ? carryKind(M, *Written) : Written.takeError())
    return std::move(E);
  LLVMContext &Ctx = M.getContext();
  SmallVector<Metadata *, 2> Operands;
  for (const auto &Value : Written->Values)
    if (auto *Text = std::get_if<std::string>(&Value))
      Operands.push_back(MDString::get(Ctx, *Text));
    else
      Operands.push_back(ConstantAsMetadata::get(ConstantInt::getSigned(
          Type::getInt64Ty(Ctx), std::get<int64_t>(Value))));
  return CarriedTag{MDString::get(Ctx, Written->Kind)->getString(),
                    MDNode::get(Ctx, Operands)};
}

void carry::addSourceTag(Instruction &I, CarriedTag Tag) {
  if (I.isDebugOrPseudoInst() || I.isLifetimeStartOrEnd() ||
      isa<InstrProfInstBase>(I))
    return;
  // The front end's own checks stand for no access of the statement.
  const Module &M = *I.getModule();
  if (I.hasMetadata(LLVMContext::MD_nosanitize) &&
      KindTable::of(M)->find(M.getMDKindID(Tag.Kind))->IsClaim)
    return;
  SmallSetVector<MDNode *, 4> Members;
  if (MDNode *Earlier = I.getMetadata(Tag.Kind))
    forEachMember(Earlier,
                  [&](MDNode *Member, MDNode *) { Members.insert(Member); });
  Members.insert(Tag.Node);
  I.setMetadata(Tag.Kind,
                nodeForMembers(I.getContext(), Members.getArrayRef()));
}

static MDNode *withProperty(MDNode *LoopID, MDNode *Property) {
  SmallVector<Metadata *, 8> Operands;
  if (LoopID)
    append_range(Operands, drop_begin(LoopID->operands()));
  if (!is_contained(Operands, Property))
    Operands.push_back(Property);
  return carry::makeLoopID(Property->getContext(), Operands);
}

static void addProperty(Loop &L, ArrayRef<Metadata *> Property) {
  // A latch that lacks the loop's properties must not gain them.
  SmallDenseMap<MDNode *, MDNode *> NewIDs;
  for (Instruction *Latch : tagHoldersOf(L)) {
    MDNode *Old = Latch->getMetadata(LLVMContext::MD_loop);
    MDNode *&New = NewIDs[Old];
    if (!New)
      New = withProperty(Old, MDNode::get(Latch->getContext(), Property));
    Latch->setMetadata(LLVMContext::MD_loop, New);
  }
}

void carry::addSourceTag(Loop &L, CarriedTag Tag) {
  LLVMContext &Ctx = Tag.Node->getContext();
  addProperty(L, {MDString::get(Ctx, LoopTagProperty),
                  MDString::get(Ctx, Tag.Kind), Tag.Node});
}

void carry::addIfConvertRequest(Loop &L) {
  addProperty(
      L, {MDString::get(L.getHeader()->getContext(), IfConversionProperty)});
}
