//===- OtherTags.cpp - The features that store tags elsewhere -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/OtherTags.h"
#include "Loops/LoopTagMetadata.h"
#include "StableIDs/InlinedIDs.h"
#include "llvm/IR/StableIDs.h"

using namespace llvm;

void carry::mapOtherTags(Function &F, NodeMap Image) { mapLoopTags(F, Image); }

void carry::mapOtherTags(Module &M, NodeMap Image) {
  mapRemovedLoops(M, Image);
}

bool carry::holdsOtherTags(const MDNode &Node, StringRef &Fault) {
  if (!isLoopTagProperty(Node))
    return false;
  if (!parseLoopTag(&Node))
    Fault = R"(a loop's tag must be !{!"llvm.loop.tag", !"kind", !node})";
  return true;
}

void carry::addKindsOfFeatures(Module &M) { InlinedIDs::addKind(M); }

const StringLiteral carry::NamingKind = StableIDKind;
