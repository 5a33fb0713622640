//===- TagRewriter.cpp - Changing the operands of tags --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagRewriter.h"
#include "OtherTags.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

MDNode *TagRewriter::finish(MDNode &Node) {
  SmallVector<Metadata *, 8> Operands(Node.operands());
  for (auto [Index, Operand] : enumerate(Operands))
    if (Metadata *Chosen = Choose(Node, Index))
      Operand = Chosen;
    else if (MDNode *Image = Images.lookup(dyn_cast_or_null<MDTuple>(Operand)))
      Operand = Image;
  if (equal(Operands, Node.operands()))
    return &Node;
  if (!InCycles.contains(&Node) &&
      (Node.isUniqued() || (WasUniqued && WasUniqued(Node))))
    return MDTuple::get(Node.getContext(), Operands);
  for (auto [Index, Operand] : enumerate(Operands))
    Node.replaceOperandWith(Index, Operand);
  return &Node;
}

MDNode *TagRewriter::imageOf(MDNode &Root) {
  if (!isa<MDTuple>(Root))
    return &Root;
  SmallVector<std::pair<MDNode *, unsigned>, 8> Path;
  if (Images.try_emplace(&Root).second)
    Path.push_back({&Root, 0});
  while (!Path.empty()) {
    auto &[Node, Next] = Path.back();
    if (Next == Node->getNumOperands()) {
      MDNode *Image = finish(*Node);
      Images[Node] = Image;
      Path.pop_back();
    } else if (auto *Inner =
                   dyn_cast_or_null<MDTuple>(Node->getOperand(Next++))) {
      auto [Entry, IsNew] = Images.try_emplace(Inner);
      if (IsNew)
        Path.push_back({Inner, 0});
      else if (!Entry->second)
        InCycles.insert(Inner);
    }
  }
  return Images.lookup(&Root);
}

void TagRewriter::rewriteOwn(GlobalObject &Global) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attached;
  Global.getAllMetadata(Attached);
  erase_if(Attached, [&](auto &A) { return !binary_search(KindIDs, A.first); });
  for (unsigned ID : make_first_range(Attached))
    Global.eraseMetadata(ID);
  for (auto [ID, Node] : Attached)
    Global.addMetadata(ID, *imageOf(*Node));
}

void TagRewriter::rewrite(Function &F) {
  rewriteOwn(F);
  SmallVector<std::pair<unsigned, MDNode *>, 8> Attached;
  for (Instruction &I : instructions(F)) {
    if (!I.hasMetadataOtherThanDebugLoc())
      continue;
    I.getAllMetadataOtherThanDebugLoc(Attached);
    for (auto [ID, Node] : Attached)
      if (binary_search(KindIDs, ID))
        if (MDNode *Image = imageOf(*Node); Image != Node)
          I.setMetadata(ID, Image);
    Attached.clear();
  }
  mapOtherTags(F, [&](MDNode &Node) { return imageOf(Node); });
}

void TagRewriter::rewrite(Module &M) {
  for (Function &F : M)
    rewrite(F);
  for (GlobalVariable &Variable : M.globals())
    rewriteOwn(Variable);
  mapOtherTags(M, [&](MDNode &Node) { return imageOf(Node); });
}
