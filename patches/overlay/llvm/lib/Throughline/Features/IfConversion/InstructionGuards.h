//===- InstructionGuards.h - Code off its path ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_INSTRUCTIONGUARDS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_INSTRUCTIONGUARDS_H

#include "PathPredicates.h"

namespace llvm {

class AllocaInst;
class Function;
class TargetMachine;
class Use;
struct Align;

namespace ifconvert {

/// Finds the first instruction that rules out a conversion.
std::optional<Obstacle> findUnguardable(const LoopIteration &Iteration,
                                        const TargetMachine &TM);

/// Makes conditional code harmless in the iterations that would have skipped
/// it. An access then goes to a scratch slot on the stack: it neither faults,
/// nor writes what another thread may be using.
class InstructionGuards {
public:
  InstructionGuards(Function &F, const TargetMachine &TM) : F(F), TM(TM) {}

  /// Erases the hints that hold only on their own path.
  void dropConditionalHints(const LoopIteration &Iteration);

  /// Whether \p I must know if it is on the path taken.
  static bool needsPredicate(const Instruction &I);
  /// For an instruction that does not.
  static void speculate(Instruction &I);
  void guard(Instruction &I, const Predicate &Runs);

  /// Fills the slot that is read, once its size is known.
  void finish();

private:
  Function &F;
  const TargetMachine &TM;
  /// Two slots, so that no load has to wait for a store.
  AllocaInst *Zeros = nullptr, *Sink = nullptr;

  Align redirect(Use &Address, uint64_t Size, Align Alignment,
                 AllocaInst *&Slot, const Predicate &Runs);
};

} // namespace ifconvert
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_INSTRUCTIONGUARDS_H
