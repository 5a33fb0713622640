//===- LoopTags.h - The tags of an IR loop ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_LOOPTAGS_H
#define LLVM_ANALYSIS_LOOPTAGS_H

#include "llvm/Throughline/Features/Loops/RemovedLoops.h"

namespace llvm {

class Loop;

/// The tags of \p L itself, and none of an inner loop.
TagSet getLoopTags(const Loop &L);

/// Adds a property `!{!"llvm.loop.tag", Kind, Node}` to the loop's ID. Call it
/// before code generation, and carry the kind.
void addLoopTag(Loop &L, StringRef Kind, MDNode *Node);

} // namespace llvm

#endif // LLVM_ANALYSIS_LOOPTAGS_H
