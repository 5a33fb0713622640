//===- UpgradedCall.cpp - Tags of old intrinsics --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/UpgradedCall.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/CarriedKinds.h"

using namespace llvm;
using namespace llvm::carry;

UpgradedCall::UpgradedCall(Instruction &Call, Hook H) {
  if (!Call.hasMetadataOtherThanDebugLoc() || !H)
    return;
  for (const CarriedKind &Kind : getKindsToBeCarried(*Call.getModule()))
    if (MDNode *Node = Call.getMetadata(Kind.ID); Node && !Kind.isBuiltIn())
      Tags.push_back({Kind.ID, Node});
  Block = Call.getParent();
  Before = Call.getPrevNode();
  After = Call.getNextNode();
}

UpgradedCall::~UpgradedCall() {
  if (Tags.empty())
    return;
  auto Begin = Before ? std::next(Before->getIterator()) : Block->begin();
  auto End = After ? After->getIterator() : Block->end();
  for (Instruction &Piece : make_range(Begin, End))
    for (auto [KindID, Node] : Tags)
      Piece.setMetadata(KindID, Node);
}
