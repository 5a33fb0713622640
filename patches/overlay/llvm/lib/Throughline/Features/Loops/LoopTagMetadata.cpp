//===- LoopTagMetadata.cpp - A loop's tags in the IR ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopTagMetadata.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;

static constexpr StringLiteral RemovedList = "llvm.carry.removed.loops";

template <typename T> static T *operandAs(const MDNode &Node, unsigned Index) {
  return Index < Node.getNumOperands()
             ? dyn_cast_or_null<T>(Node.getOperand(Index))
             : nullptr;
}

SmallVector<RemovedLoop, 0> llvm::getRemovedLoops(const Module &M) {
  SmallVector<RemovedLoop, 0> Loops;
  const NamedMDNode *List = M.getNamedMetadata(RemovedList);
  if (!List)
    return Loops;
  SmallPtrSet<const MDNode *, 8> Seen;
  for (const MDNode *Entry : List->operands()) {
    auto *Kind = operandAs<MDString>(*Entry, 0);
    auto *Node = operandAs<MDNode>(*Entry, 1);
    auto *Function = operandAs<MDString>(*Entry, 2);
    auto *Pass = operandAs<MDString>(*Entry, 3);
    if (Kind && Node && Function && Pass && Seen.insert(Entry).second)
      Loops.push_back({{Kind->getString(), Node},
                       Function->getString(),
                       Pass->getString()});
  }
  return Loops;
}

void carry::addRemovedLoop(Module &M, const RemovedLoop &Loop) {
  LLVMContext &Ctx = M.getContext();
  M.getOrInsertNamedMetadata(RemovedList)
      ->addOperand(
          MDNode::get(Ctx, {MDString::get(Ctx, Loop.Tag.Kind), Loop.Tag.Node,
                            MDString::get(Ctx, Loop.Function),
                            MDString::get(Ctx, Loop.Pass)}));
}

MDNode *carry::makeLoopID(LLVMContext &Ctx, ArrayRef<Metadata *> Properties) {
  SmallVector<Metadata *, 8> Operands = {nullptr};
  append_range(Operands, Properties);
  MDNode *ID = MDNode::getDistinct(Ctx, Operands);
  ID->replaceOperandWith(0, ID);
  return ID;
}

void carry::mapLoopTags(Function &F, NodeMap Image) {
  for (BasicBlock &BB : F) {
    Instruction *End = carry::versions::terminatorOrNull(BB);
    if (!End || !End->hasMetadataOtherThanDebugLoc())
      continue;
    SmallVector<std::pair<unsigned, MDNode *>, 4> Attached;
    End->getAllMetadataOtherThanDebugLoc(Attached);
    for (auto [ID, List] : Attached) {
      // A stamp is known by its record, since to name its kind would add that
      // to the context.
      if (ID != LLVMContext::MD_loop)
        List = operandAs<MDNode>(*List, 1);
      if (List && List->isDistinct())
        for (auto [Index, Property] : enumerate(List->operands()))
          if (parseLoopTag(Property))
            List->replaceOperandWith(Index, Image(*cast<MDNode>(Property)));
    }
  }
}

void carry::mapRemovedLoops(Module &M, NodeMap Image) {
  if (NamedMDNode *List = M.getNamedMetadata(RemovedList))
    for (unsigned Index = 0; Index != List->getNumOperands(); ++Index)
      List->setOperand(Index, Image(*List->getOperand(Index)));
}

bool carry::isLoopTagProperty(const MDNode &Node) {
  return isa<MDTuple>(Node) && operandAs<MDString>(Node, 0) &&
         Node.getOperand(0).equalsStr(LoopTagProperty);
}

std::optional<CarriedTag> carry::parseLoopTag(const Metadata *Property) {
  auto *Tuple = dyn_cast_or_null<MDTuple>(Property);
  if (!Tuple || Tuple->getNumOperands() != 3 || !isLoopTagProperty(*Tuple))
    return std::nullopt;
  auto *Kind = operandAs<MDString>(*Tuple, 1);
  auto *Node = operandAs<MDNode>(*Tuple, 2);
  if (!Kind || !Node)
    return std::nullopt;
  return CarriedTag{Kind->getString(), Node};
}

bool carry::isLoopHistory(const Metadata *Property) {
  auto *Tuple = dyn_cast_or_null<MDTuple>(Property);
  return Tuple && operandAs<MDString>(*Tuple, 0) &&
         Tuple->getOperand(0).equalsStr(LoopHistoryProperty);
}

MDNode *carry::withStep(LLVMContext &Ctx, MDNode *History, StringRef Step,
                        unsigned By) {
  SmallVector<Metadata *, 2> Words = {MDString::get(Ctx, Step)};
  if (By)
    Words.push_back(
        ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(Ctx), By)));
  SmallVector<Metadata *, 4> Steps = {MDString::get(Ctx, LoopHistoryProperty)};
  if (History)
    Steps.assign(History->op_begin(), History->op_end());
  if (MDNode *New = MDNode::get(Ctx, Words); By || Steps.back() != New)
    Steps.push_back(New);
  return MDNode::get(Ctx, Steps);
}

TagSet carry::tagsOfLoopProperties(const Module &M,
                                   ArrayRef<const MDNode *> Lists) {
  SmallVector<CarriedTag, 4> Tags;
  for (const MDNode *Properties : Lists)
    if (Properties)
      for (const MDOperand &Property : Properties->operands())
        if (std::optional<CarriedTag> Tag = parseLoopTag(Property))
          Tags.push_back(*Tag);
  return readTags(M, Tags);
}

LoopStamp::LoopStamp(unsigned Depth, MDNode *Record, MDNode &Home,
                     MDNode *History) {
  LLVMContext &Ctx = Home.getContext();
  Constant *Number = ConstantInt::get(Type::getInt32Ty(Ctx), Depth);
  Node = MDNode::get(Ctx,
                     {ConstantAsMetadata::get(Number), Record, &Home, History});
}

bool LoopStamp::operator==(LoopStamp Other) const {
  return Node == Other.Node ||
         (Node && Other.Node && home() == Other.home() &&
          record() == Other.record() && depth() == Other.depth());
}

MDNode *LoopStamp::history() const {
  MDNode *History = Node ? operandAs<MDNode>(*Node, 3) : nullptr;
  return isLoopHistory(History) ? History : nullptr;
}

LoopStamp LoopStamp::after(StringRef Step, unsigned By) const {
  if (!record())
    return *this;
  return LoopStamp(depth(), record(), *home(),
                   withStep(Node->getContext(), history(), Step, By));
}

LoopStamp LoopStamp::of(const BasicBlock &BB) {
  const Instruction *End = carry::versions::terminatorOrNull(BB);
  MDNode *Node = End ? End->getMetadata(LoopStampKind) : nullptr;
  // The output of -print-after has stamps, and may have been edited.
  bool IsWhole = Node && operandAs<MDNode>(*Node, 2) &&
                 mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(0));
  return LoopStamp(IsWhole ? Node : nullptr);
}

void LoopStamp::putOn(BasicBlock &BB) const {
  if (Node)
    BB.getTerminator()->setMetadata(LoopStampKind, Node);
}

unsigned LoopStamp::depth() const {
  return mdconst::extract<ConstantInt>(Node->getOperand(0))->getLimitedValue();
}

MDNode *LoopStamp::record() const {
  return Node ? operandAs<MDNode>(*Node, 1) : nullptr;
}

MDNode *LoopStamp::home() const { return operandAs<MDNode>(*Node, 2); }

LoopStamp carry::chooseStamp(ArrayRef<LoopStamp> Own,
                             ArrayRef<LoopStamp> Around) {
  auto Rank = [&](LoopStamp Stamp) {
    int Depth = Stamp.depth();
    bool IsTaken = is_contained(Around, Stamp);
    return std::pair(IsTaken, IsTaken ? -Depth : Depth);
  };
  const LoopStamp *Best = min_element(
      Own, [&](LoopStamp A, LoopStamp B) { return Rank(A) < Rank(B); });
  return Best == Own.end() ? LoopStamp() : *Best;
}
