//===- TagPasses.cpp - The fork's part of a PassBuilder -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Passes/TagPasses.h"
#include "Registration.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void carry::registerTagPasses(PassBuilder &PB) {
  // Markers go first, so that they never get an ID.
  registerSourceTags(PB);
  registerStableIDs(PB);
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    trackOptimizer(*Callbacks);
}
