//===- VectorLoopTags.cpp - The tags of a vector loop ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopTagTracker.h"
#include "VPlan.h"
#include "VPlanHelpers.h"
#include "VPlanUtils.h"
#include "llvm/Throughline/Features/Loops/Hooks.h"

using namespace llvm;

void carry::copyLoopTags(VPTransformState &State) {
  VPlan &Plan = *State.Plan;
  BasicBlock &Scalar = *Plan.getScalarHeader()->getIRBasicBlock();
  if (LoopTagTracker *Tracker = LoopTagTracker::get(Scalar.getContext()))
    if (VPBasicBlock *Header = vputils::getFirstLoopHeader(Plan, State.VPDT))
      Tracker->copy(*State.CFG.VPBB2IRBB[Header], Scalar);
}
