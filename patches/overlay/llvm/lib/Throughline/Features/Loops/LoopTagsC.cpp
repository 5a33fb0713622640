//===- LoopTagsC.cpp - The C API for loop tags ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/CArguments.h"
#include "LoopTagMetadata.h"
#include "llvm-c/Tags.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::carry::c;

/// The operands of a loop ID, less its reference to itself.
static ArrayRef<MDOperand> loopProperties(const Instruction &Latch) {
  MDNode *ID = Latch.getMetadata(LLVMContext::MD_loop);
  if (!ID || ID->getNumOperands() == 0)
    return {};
  return ID->operands().drop_front();
}

static Members loopTags(const Instruction &Latch, StringRef Kind) {
  Members All;
  for (const MDOperand &Property : loopProperties(Latch))
    if (auto Tag = parseLoopTag(Property); Tag && Tag->Kind == Kind)
      addMembers(All, Tag->Node);
  return All;
}

LLVMErrorRef LLVMAddLoopTag(LLVMValueRef *Latches, size_t NumLatches,
                            const char *Kind, size_t KindLen,
                            LLVMMetadataRef Node) {
  StringRef Name(Kind, KindLen);
  if (LLVMErrorRef Refusal = checkTag(Name, unwrap(Node)))
    return Refusal;
  auto Jumps = map_to_vector(ArrayRef(Latches, NumLatches), asInstruction);
  if (Jumps.empty() || !all_of(Jumps, [](Instruction *I) {
        return I && I->isTerminator() && I->getNumSuccessors() != 0;
      }))
    return refuse("a loop is given by the terminators that jump back to its "
                  "header");
  if (!all_equal(map_range(Jumps, [](Instruction *I) {
        return I->getMetadata(LLVMContext::MD_loop);
      })))
    return refuse("the latches of one loop must have the same !llvm.loop");

  Instruction &First = *Jumps.front();
  LLVMContext &Ctx = First.getContext();
  Members All = loopTags(First, Name);
  size_t NumOld = All.size();
  addMembers(All, asNode(Ctx, unwrap(Node)));
  if (All.size() == NumOld)
    return LLVMErrorSuccess;

  // A new ID, since a copy of the loop may share the old one.
  SmallVector<Metadata *, 8> Operands;
  append_range(Operands, loopProperties(First));
  for (MDNode *Member : drop_begin(All, NumOld))
    Operands.push_back(MDNode::get(Ctx, {MDString::get(Ctx, LoopTagProperty),
                                         MDString::get(Ctx, Name), Member}));
  MDNode *ID = makeLoopID(Ctx, Operands);
  for (Instruction *Jump : Jumps)
    Jump->setMetadata(LLVMContext::MD_loop, ID);
  return LLVMErrorSuccess;
}

size_t LLVMGetLoopTags(LLVMValueRef Latch, const char *Kind, size_t KindLen,
                       LLVMMetadataRef *Nodes, size_t Capacity) {
  Instruction *I = asInstruction(Latch);
  return I ? copyOut(loopTags(*I, StringRef(Kind, KindLen)), Nodes, Capacity)
           : 0;
}
