//===- IRPurposes.cpp - Accesses that serve an instruction ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IRTagTracker.h"

using namespace llvm;
using namespace llvm::carry;

void IRTagTracker::addPurpose(const Instruction &Source) {
  for (auto [Kind, Node] : Kinds.attachedTo(Source))
    if (!Kind->IsClaim) {
      MDNode *&All = Purposes.back()[Kind->ID];
      All = uniteNodes(All, Node);
    }
}

void IRTagTracker::servePurpose(Instruction &I) {
  auto Own = New.find(&I);
  unsigned NumPurposes = std::exchange(Own->second.NumPurposes, 0);
  if (!NumPurposes || Own->second.HasInherited || isStrippedCall(I) ||
      roleOf(I) != Role::Access || isHint(I))
    return;
  for (auto [KindID, Node] : Purposes[NumPurposes - 1])
    if (!I.getMetadata(KindID))
      I.setMetadata(KindID, Node);
  Own->second.Tags = readPackedTags(Scratch, I, Kinds);
  Own->second.HasInherited = true;
}

void IRTagTracker::endPurpose() {
  for (Instruction *I : NewByAge)
    if (I && New.find(I)->second.NumPurposes == Purposes.size())
      servePurpose(*I);
  Purposes.pop_back();
}

void IRTagTracker::servePurposesBefore(const Instruction &Gone) {
  if (Discarded.erase(&Gone))
    for (Instruction *I : NewByAge)
      if (I)
        servePurpose(*I);
}
