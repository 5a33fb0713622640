//===- ClaimGuard.h - Claims around an unknown pass -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A pass that nobody has reviewed may change an access in place, or move it,
/// and no hook sees that. So the guard compares the code before and after. An
/// access keeps its claim if
///
/// - it, and all the code that computes its operands, is as it was, and
/// - each path to it passes the same old branches and calls as a path did
/// before.
///
/// New branches and calls do not count, so instrumentation leaves claims alone.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_CLAIMGUARD_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_CLAIMGUARD_H

#include "Core/Storage/KindTable.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm {

class BasicBlock;
class Function;

namespace carry {

class ClaimGuard {
public:
  explicit ClaimGuard(const KindTable &Kinds) : Kinds(Kinds) {}

  /// Before the pass.
  void note(Function &F);
  /// After it: drops each claim that the notes do not bear out.
  void judge(Function &F);
  /// Drops the claims of the accesses that have left the noted functions.
  void judgeRest();

  /// The pass answers for the claims in \p F.
  void trust(Function &F);
  /// The pass has said what \p I does now.
  void excuseChange(Instruction &I) {
    if (Claimed.contains(&I))
      Excused.insert(&I);
  }
  /// It has also said that \p I is in a right place.
  void excuse(Instruction &I) { Claimed.erase(&I); }

  void destroyed(Instruction &I) {
    if (Claimed.empty() && Facts.empty())
      return;
    Claimed.erase(&I);
    Excused.erase(&I);
    Facts.erase(&I);
  }

private:
  /// The last thing that control passed: the function's entry, a call, a side
  /// of a branch, or a block where several of these meet.
  using Landmark = const void *;

  struct Fact {
    hash_code Operation;
    /// Null in unreachable code.
    Landmark Before = nullptr;
  };

  using Meetings = DenseMap<const BasicBlock *, SmallDenseSet<Landmark, 2>>;

  const KindTable &Kinds;
  DenseMap<const Instruction *, Fact> Facts;
  DenseMap<const Function *, Meetings> Noted;
  DenseSet<Instruction *> Claimed;
  SmallPtrSet<const Instruction *, 4> Excused;

  class Walk;
  DenseSet<const Instruction *> findChanged(const Function &F) const;
  DenseSet<const Instruction *>
  findMoved(const Function &F, const Meetings &Old,
            const DenseSet<const Instruction *> &Changed) const;
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_CLAIMGUARD_H
