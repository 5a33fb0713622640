//===- ObservePasses.cpp - The features that see IR passes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IfConversion/IfConversionRequest.h"
#include "Loops/LoopTagTracker.h"
#include "StableIDs/AddedCode.h"
#include "StableIDs/InlinedIDs.h"

using namespace llvm;
using namespace llvm::carry;

PassObservers carry::observePasses(Module &M, const KindTable &Kinds,
                                   Pipeline P) {
  // A request for if-conversion crosses the optimizer as a loop's tag does.
  StringRef Request =
      P == Pipeline::Optimizer ? StringRef(IfConversionProperty) : "";
  PassObservers Observers;
  if (LoopTagTracker::isNeeded(M, Kinds, Request))
    Observers.push_back(std::make_unique<LoopTagTracker>(M, Kinds, P, Request));
  if (AddedCode::isNeeded(Kinds, P))
    Observers.push_back(std::make_unique<AddedCode>(Kinds));
  if (P == Pipeline::Optimizer && Kinds.find(InlinedIDs::Kind))
    Observers.push_back(std::make_unique<InlinedIDs>());
  return Observers;
}
