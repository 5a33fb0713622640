//===- StableIDs.cpp - Reading IDs and telling copies apart ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/StableIDs.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

/// Operand \p Index, if \p Node has \p Size operands and that is an integer.
static std::optional<uint64_t> numberIn(const MDNode &Node, unsigned Index,
                                        unsigned Size) {
  if (Node.getNumOperands() != Size)
    return std::nullopt;
  auto *C = mdconst::dyn_extract_or_null<ConstantInt>(Node.getOperand(Index));
  return C ? C->getValue().tryZExtValue() : std::nullopt;
}

static Metadata *asOperand(IntegerType *Ty, uint64_t Number) {
  return ConstantAsMetadata::get(ConstantInt::get(Ty, Number));
}

static SmallVector<MDNode *, 2> membersOf(const Instruction &I,
                                          StringRef Kind) {
  SmallSetVector<MDNode *, 2> Members;
  if (MDNode *Attached = I.getMetadata(Kind))
    forEachMember(Attached,
                  [&](MDNode *Member, MDNode *) { Members.insert(Member); });
  return Members.takeVector();
}

static SmallVector<uint64_t, 2> idsIn(ArrayRef<MDNode *> Nodes) {
  SmallVector<uint64_t, 2> IDs;
  for (const MDNode *Node : Nodes)
    if (std::optional<uint64_t> ID = numberIn(*Node, 0, 1))
      IDs.push_back(*ID);
  return IDs;
}

SmallVector<uint64_t, 2> llvm::getStableIDs(const Instruction &I) {
  return idsIn(membersOf(I, StableIDKind));
}

SmallVector<uint64_t, 2> llvm::getStableIDs(TagSet Tags) {
  return idsIn(Tags.nodes(StableIDKind));
}

MDNode *llvm::getStableIDNode(LLVMContext &Ctx, uint64_t ID) {
  return MDNode::get(Ctx, asOperand(Type::getInt64Ty(Ctx), ID));
}

StableIDIndex::StableIDIndex(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (uint64_t ID : getStableIDs(I))
        Holders[ID].push_back(&I);
}

ArrayRef<Instruction *> StableIDIndex::find(uint64_t ID) const {
  auto It = Holders.find(ID);
  return It == Holders.end() ? ArrayRef<Instruction *>() : It->second;
}

std::optional<unsigned> llvm::getCopyNumber(const Instruction &I, uint64_t ID) {
  for (const MDNode *Node : membersOf(I, CopyNumberKind))
    if (numberIn(*Node, 0, 2) == ID)
      return numberIn(*Node, 1, 2);
  return std::nullopt;
}

static void numberCopiesIn(Function &F) {
  struct Tally {
    unsigned Holders = 0, Numbered = 0;
  };
  std::unordered_map<uint64_t, Tally> Tallies;
  for (const Instruction &I : instructions(F))
    for (uint64_t ID : getStableIDs(I))
      ++Tallies[ID].Holders;

  LLVMContext &Ctx = F.getContext();
  for (Instruction &I : instructions(F)) {
    SmallVector<MDNode *, 2> Numbers;
    for (uint64_t ID : getStableIDs(I))
      if (Tally &T = Tallies[ID]; T.Holders > 1)
        Numbers.push_back(
            MDNode::get(Ctx, {asOperand(Type::getInt64Ty(Ctx), ID),
                              asOperand(Type::getInt32Ty(Ctx), T.Numbered++)}));
    I.setMetadata(CopyNumberKind, nodeForMembers(Ctx, Numbers));
  }
}

void llvm::numberCopies(Module &M) {
  addCarriedKind(M, CopyNumberKind);
  for (Function &F : M)
    numberCopiesIn(F);
}
