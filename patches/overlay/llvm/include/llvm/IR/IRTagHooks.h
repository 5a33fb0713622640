//===- llvm/IR/IRTagHooks.h - Tag hooks in the IR ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What upstream's IR code calls so that tags follow IR rewrites. Every hook
/// does nothing unless passes are running on a module that carries a kind.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_IRTAGHOOKS_H
#define LLVM_IR_IRTAGHOOKS_H

#include "llvm/IR/TagSet.h"

namespace llvm {

class BasicBlock;
class Error;
class Function;
class LLVMContext;
class Pass;
class Value;

namespace carry {

class IRTagTracker;
class TrackedRun;

/// Writes `-carry-metadata` into `!llvm.carry`, and checks that list.
Error chooseKinds(Module &M);

void created(Instruction &I);
void cloned(Instruction &Copy);
/// Some or all uses of \p From are about to become uses of \p To.
void replacing(Value &From, Value &To);
void erasing(Instruction &I);
void erasing(BasicBlock &BB);
/// Control no longer reaches \p BB, whose instructions are about to be erased.
void emptyingDead(BasicBlock &BB);
void destroyed(Instruction &I);

/// Whether attachments of this kind are tags, which no pass may discard.
bool isTrackedKind(LLVMContext &Ctx, unsigned KindID);

/// \p Kept now stands for \p Equal too.
void mergeTags(Instruction &Kept, const Instruction &Equal);

/// The same for two functions, instruction by instruction.
void mergeTags(Function &Kept, const Function &Equal);

/// \p Whole now does the work of \p Part too.
void fuseTags(Instruction &Whole, const Instruction &Part);

/// The work of \p I is gone, although other code takes its place.
void discardTags(Instruction &I);

/// No code generation follows: the audit reports, and leaves no trace in \p M.
void endOptimization(Module &M);

/// Spans a run of the legacy pass manager, and ends with the audit's report.
class PipelineScope {
  Module &M;
  TrackedRun *Run = nullptr;

public:
  PipelineScope(Module &M, Hook H);
  PipelineScope(const PipelineScope &) = delete;
  ~PipelineScope();
};

/// Spans one pass, on \p F or else on the whole module.
class IRPassScope {
  TrackedRun *Run = nullptr;

public:
  IRPassScope(Pass &P, LLVMContext &Ctx, Function *F, Hook H);
  IRPassScope(const IRPassScope &) = delete;
  ~IRPassScope();
};

} // namespace carry

/// Spans one rewrite in an IR pass. An instruction that is made meanwhile, and
/// replaces no particular one, gets the tags of the sources and of all that is
/// erased meanwhile.
class IRTagScope {
  carry::IRTagTracker *Tracker;

public:
  explicit IRTagScope(LLVMContext &Ctx, carry::Hook H = {});
  explicit IRTagScope(const Instruction &Source, carry::Hook H = {});
  IRTagScope(const IRTagScope &) = delete;
  ~IRTagScope();

  /// Ignores what is no instruction.
  void addSource(const Value *Source);
  void addSource(const Instruction &Source);

  /// \p User may get other operands in place, which no hook would see.
  void watchOperands(Instruction &User);
};

} // namespace llvm

#endif // LLVM_IR_IRTAGHOOKS_H
