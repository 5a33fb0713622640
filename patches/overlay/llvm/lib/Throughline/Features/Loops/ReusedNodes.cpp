//===- ReusedNodes.cpp - Distinct nodes that serve again ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ReusedNodes.h"
#include "LoopTagMetadata.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::carry;

static bool isLoopID(const MDNode &Node) {
  return Node.getNumOperands() && Node.getOperand(0) == &Node;
}

static SmallVector<Metadata *, 4> contentOf(const MDNode &Node) {
  return SmallVector<Metadata *, 4>(Node.operands().drop_front(isLoopID(Node)));
}

MDNode *ReusedNodes::get(Function &User, ArrayRef<Metadata *> Operands,
                         bool IsLoopID) {
  auto [First, End] = Unused.equal_range(hash_value(Operands));
  auto Found = std::find_if(First, End, [&](const auto &Entry) {
    return isLoopID(*Entry.second) == IsLoopID &&
           equal(contentOf(*Entry.second), Operands);
  });
  MDNode *Node = Found != End ? Unused.extract(Found).mapped()
                 : IsLoopID ? makeLoopID(User.getContext(), Operands)
                            : MDNode::getDistinct(User.getContext(), Operands);
  noteUse(User, Node);
  InUse[Node].IsOwn = true;
  return Node;
}

void ReusedNodes::noteUse(Function &User, MDNode *Node) {
  if (!Node)
    return;
  SmallVectorImpl<WeakVH> &Users = InUse[Node].Users;
  if (Users.empty() || Users.back() != &User)
    Users.push_back(&User);
}

void ReusedNodes::collect(function_ref<void(MDNode *)> Forget) {
  if (InUse.size() <= 2 * NumLeftInUse)
    return;
  InUse.remove_if([&](auto &Entry) {
    auto &[Node, Of] = Entry;
    erase_if(Of.Users, [](Value *User) { return !User; });
    if (!Of.Users.empty())
      return false;
    Forget(Node);
    if (Of.IsOwn)
      Unused.emplace(hash_value(ArrayRef(contentOf(*Node))), Node);
    return true;
  });
  NumLeftInUse = InUse.size();
}
