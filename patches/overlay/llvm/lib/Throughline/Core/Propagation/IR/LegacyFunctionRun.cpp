//===- LegacyFunctionRun.cpp - Track a legacy function manager ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/LegacyFunctionRun.h"
#include "TrackedRun.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

LegacyFunctionRun::LegacyFunctionRun(Function &F, Hook H) {
  Module *M = F.getParent();
  if (!M || TrackedRun::get(F.getContext()) || !H)
    return;
  if (Error E = chooseKinds(*M))
    F.getContext().emitError(toString(std::move(E)));
  Run = TrackedRun::beginIfNeeded(*M, Pipeline::Optimizer);
  if (Run)
    Run->beginPass({"function passes", PassExtent(F), /*IsManager=*/true,
                    /*IsLoopPass=*/false, /*IsForeign=*/false,
                    Review{/*KeepsClaims=*/true}});
}

LegacyFunctionRun::~LegacyFunctionRun() {
  if (Run)
    Run->endPass();
}
