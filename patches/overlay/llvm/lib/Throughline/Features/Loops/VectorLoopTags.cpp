//===- VectorLoopTags.cpp - The tags of a vector loop ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopTagTracker.h"
#include "VPlan.h"
#include "VPlanHelpers.h"
#include "VPlanUtils.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Features/Loops/Hooks.h"

using namespace llvm;

void carry::copyLoopTags(VPTransformState &State) {
  VPlan &Plan = *State.Plan;
  BasicBlock &Scalar = *Plan.getScalarHeader()->getIRBasicBlock();
  LoopTagTracker *Tracker = LoopTagTracker::get(Scalar.getContext());
  if (!Tracker)
    return;
  Tracker->stampNewTerminators();
  LoopStamp Stamp = LoopStamp::of(Scalar);
  if (State.VF.isVector())
    Stamp = Stamp.after(State.VF.isScalable() ? "vectorized-scalable"
                                              : "vectorized",
                        State.VF.getKnownMinValue());
  if (unsigned Factor = versions::unrollFactor(Plan); Factor > 1)
    Stamp = Stamp.after("interleaved", Factor);
  if (VPBasicBlock *Header = vputils::getFirstLoopHeader(Plan, State.VPDT))
    Tracker->copy(*State.CFG.VPBB2IRBB[Header], Stamp);
  if (const Loop *Remainder = State.LI->getLoopFor(&Scalar))
    transformed(*Remainder, "remainder");
}
