//===- InlinedCall.cpp - The policy `inline` ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CurrentRun.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Throughline/Core/PolicyHooks.h"

using namespace llvm;
using namespace llvm::carry;

InlinedCall::InlinedCall(const Instruction &Call) : Call(Call) {
  if (!anyRunExists())
    return;
  Run = TrackedRun::get(Call.getContext());
  if (Run && Run->Kinds->usedPolicies().CoversInlined)
    for (auto [Kind, Node] : Run->Kinds->custom().attachedTo(Call))
      if (Kind->CoversInlined)
        Passed.push_back({Kind->ID, Node});
}

void InlinedCall::cover(Instruction &I) {
  for (auto [KindID, Node] : Passed)
    Run->Tracker.attach(I, KindID, Node);
}

void InlinedCall::coverBody(BasicBlock &LastOld,
                            ArrayRef<ReturnInst *> Returns) {
  if (Passed.empty())
    return;
  // Several returns become jumps, and a single one becomes nothing.
  Instruction *Vanishing = Returns.size() == 1 ? Returns.front() : nullptr;
  for (BasicBlock *BB = LastOld.getNextNode(); BB; BB = BB->getNextNode())
    for (Instruction &I : *BB) {
      if (&I == Vanishing || I.isDebugOrPseudoInst())
        continue;
      for (const auto &Observer : Run->Observers)
        Observer->inlining(Call, I);
      cover(I);
    }
}
