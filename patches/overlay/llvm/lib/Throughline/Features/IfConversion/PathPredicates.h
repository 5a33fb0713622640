//===- PathPredicates.h - Control flow as values ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_PATHPREDICATES_H
#define LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_PATHPREDICATES_H

#include "LoopIteration.h"

namespace llvm {

class PHINode;
class SwitchInst;
class Value;

namespace ifconvert {

/// Whether some path is taken.
struct Predicate {
  /// Null if the path is always taken.
  Value *Condition = nullptr;
  bool IsInverted = false;
  /// The last branches to decide it, whose tags its users get.
  SmallSetVector<const Instruction *, 2> Branches;

  Predicate operator!() const { return {Condition, !IsInverted, Branches}; }

  /// Makes a select, which also gets the tags of \p Replaced.
  Value *choose(Value *IfTaken, Value *Otherwise, Instruction &Before,
                ArrayRef<const Instruction *> Replaced = {}) const;
};

/// Tells the passes that turn selects and logic into branches to leave \p I.
void markUnpredictable(Instruction &I);

/// Computes predicates on demand, at the end of the loop's header. It reads
/// the old terminators, whose conditions must have moved there by then.
///
/// Code that was not meant to run may compute poison. So a predicate is only
/// good if the dominator that it is relative to runs, and conditions are joined
/// by selects, which unlike `and` ignore poison on the side not chosen.
class PathPredicates {
public:
  explicit PathPredicates(const LoopIteration &Iteration);

  /// Whether this iteration goes through \p BB.
  Predicate runs(BasicBlock &BB) { return runs(BB, Iteration.header()); }
  /// Whether this iteration ends by leaving the loop.
  Predicate leaves() { return enters(*Iteration.exit(), Iteration.header()); }
  /// What \p Phi gets from the blocks of the loop.
  Value *valueOf(PHINode &Phi);

private:
  using BlockPair = std::pair<const BasicBlock *, const BasicBlock *>;

  const LoopIteration &Iteration;
  Instruction &End;
  DenseMap<BlockPair, Predicate> Runs, Jumps;
  DenseMap<std::pair<BlockPair, const BasicBlock *>, Predicate> Takes;

  Predicate runs(BasicBlock &BB, BasicBlock &Given);
  Predicate enters(BasicBlock &BB, BasicBlock &Given);
  Predicate takes(BasicBlock &From, BasicBlock &To, BasicBlock &Given);
  Predicate jumps(BasicBlock &From, BasicBlock &To);
  Predicate switchesTo(SwitchInst &Switch, BasicBlock &To);
  Predicate both(const Predicate &First, const Predicate &Second);
  Predicate either(const Predicate &First, const Predicate &Second);
};

} // namespace ifconvert
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_PATHPREDICATES_H
