//===- LoopPasses.h - What LLVM's loop passes do ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPPASSES_H
#define LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPPASSES_H

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Metadata.h"

namespace llvm::carry {

/// These change what one turn of a loop does, and have no hook that says how.
inline bool changesIterationsUntold(StringRef Pass) {
  return is_contained({"IRCEPass", "LoopBoundSplitPass", "LoopDistributePass",
                       "LoopFlattenPass", "LoopFusePass",
                       "LoopIdiomVectorizePass", "LoopInterchangePass",
                       "LoopUnrollAndJamPass"},
                      Pass);
}

/// A property that only the optimizer puts in a loop's ID.
inline bool isMarkOfTransformation(const Metadata *Property) {
  auto *Tuple = dyn_cast_or_null<MDTuple>(Property);
  return Tuple && Tuple->getNumOperands() && Tuple->getOperand(0) &&
         (Tuple->getOperand(0).equalsStr("llvm.loop.isvectorized") ||
          Tuple->getOperand(0).equalsStr("llvm.loop.peeled.count"));
}

inline StringRef whyLoopIsGone(StringRef Pass) {
  return StringSwitch<StringRef>(Pass)
      .Cases({"LoopFullUnrollPass", "LoopUnrollPass"},
             "the loop was removed: it is unrolled in full")
      .Case("LoopVectorizePass",
            "the loop was removed: one vector step does all its work")
      .Case("LoopDeletionPass", "the loop was removed: it runs at most once, "
                                "or other code now does all that it did")
      .Default("the loop was removed: no path repeats it any more");
}

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPPASSES_H
