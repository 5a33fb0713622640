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
#include "llvm/Throughline/Core/DeferredIRScope.h"
#include <optional>

namespace llvm {

class BasicBlock;
class Error;
class Function;
class LLVMContext;
class Pass;
class Value;
template <typename T> class SmallPtrSetImpl;

namespace carry {

class IRTagTracker;
class TrackedRun;

/// Writes `-carry-metadata` into `!llvm.carry`, and checks that list.
Error chooseKinds(Module &M);

void created(Instruction &I);
void cloned(Instruction &Copy, const Instruction &Original);
/// \p To got the metadata of another instruction.
void copied(Instruction &To);
/// Some or all uses of \p From are about to become uses of \p To.
void replacing(Value &From, Value &To);
void erasing(Instruction &I);
void erasing(BasicBlock &BB);
/// Control no longer reaches \p BB, whose instructions are about to be erased.
void emptyingDead(BasicBlock &BB);
void destroyed(Instruction &I);

/// Whether attachments of this kind are tags, which no pass may discard.
bool isTrackedKind(LLVMContext &Ctx, unsigned KindID);

/// The same, unless \p I is in a copy of the module, whose tags must be copies.
bool isTrackedKind(const Instruction &I, unsigned KindID);

/// \p Kept now stands for \p Equal too.
void mergeTags(Instruction &Kept, const Instruction &Equal);

/// Upstream combines the metadata of the two, for one of many reasons. With
/// \p LooksThrough, \p Kept now uses memory that only \p Other did.
void combining(Instruction &Kept, const Instruction &Other, bool LooksThrough);

/// As mergeTags for two blocks or functions, instruction by instruction.
void mergeTags(BasicBlock &Kept, const BasicBlock &Equal);
void mergeTags(Function &Kept, const Function &Equal);

/// \p Whole now does the work of \p Part too.
void fuseTags(Instruction &Whole, const Instruction &Part);

/// The same, but \p Whole may run where \p Part did not, and gains no claim.
void inheritTags(Instruction &Whole, const Instruction &Part);

/// \p Load, in a caller, does the work of the loads at \p Offset from
/// \p Parameter.
void promoteLoads(Instruction &Load, const Value &Parameter, int64_t Offset);

/// Each access of \p Copy's destination will read its source instead.
void forwardCopy(Instruction &Copy);

/// \p Store will run always, and store again what the one before \p Branch did.
void repeatStore(Instruction &Store, const Instruction &Branch);

/// \p I may now run where it did not.
void dropClaims(Instruction &I);

/// The running pass has changed, moved or cloned \p I, and its claims still
/// hold.
void keepClaims(Instruction &I);

/// The running pass calls dropClaims wherever a claim no longer holds.
void trustPass(LLVMContext &Ctx);

/// The body of a function takes the place of \p Call.
void inlined(Instruction &Call);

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
  IRPassScope(Pass &P, LLVMContext &Ctx, Function *F, Hook H,
              bool IsLoopPass = false);
  IRPassScope(const IRPassScope &) = delete;
  ~IRPassScope();
};

/// While it lives and \p Holds, a new access keeps the claims that it inherits:
/// it stands for just those accesses, and runs only where one of them ran.
class ClaimScope {
  IRTagTracker *Tracker = nullptr;
  bool Outer = false;

public:
  ClaimScope(LLVMContext &Ctx, bool Holds, Hook H);
  ClaimScope(IRTagTracker &Tracker, bool Holds);
  ClaimScope(const ClaimScope &) = delete;
  ~ClaimScope();
};

/// An access or a call that is made while it lives, and takes over from none,
/// is there for the sake of its sources. It gets their plain tags.
class PurposeScope {
  IRTagTracker *Tracker = nullptr;

public:
  PurposeScope(const Instruction &Source, Hook H);
  PurposeScope(const PurposeScope &) = delete;
  ~PurposeScope();

  void addSource(const Instruction &Source);
};

/// Whether control gets to \p I whenever it enters its block. It is false, and
/// quick, unless the module has claims.
bool followsBlockEntry(const Instruction &I);

} // namespace carry

/// Spans one rewrite in an IR pass. An instruction that is made meanwhile, and
/// replaces no particular one, gets the tags of the sources and of all that is
/// erased meanwhile.
class IRTagScope {
  carry::DeferredIRScope *Tracker = nullptr;
  std::optional<carry::ClaimScope> Claims;

  void begin(const Instruction &Source);
  void end();
  carry::IRTagTracker &inScope();

public:
  /// A new access has the claims that all of those accesses have.
  explicit IRTagScope(LLVMContext &Ctx);
  explicit IRTagScope(const Instruction &Source);

  /// For hooks, most of which span many sorts of rewrite. They vouch for no
  /// claim without keepClaims().
  IRTagScope(LLVMContext &Ctx, carry::Hook H);
  IRTagScope(const Instruction &Source, carry::Hook H) {
    if (carry::anyRunExists() && H &&
        !(Tracker = carry::DeferredIRScope::tryToOpen(Source)))
      begin(Source);
  }

  IRTagScope(const IRTagScope &) = delete;
  ~IRTagScope() {
    if (Tracker && !Tracker->tryToClose())
      end();
  }

  /// Ignores what is no instruction.
  void addSource(const Value *Source);
  void addSource(const Instruction &Source);

  /// They are of one function, and are taken in an order that is stable.
  void addSources(const SmallPtrSetImpl<Instruction *> &Sources);

  void keepClaims(bool Holds = true);

  /// \p User may get other operands in place, which no hook would see.
  void watchOperands(Instruction &User);
};

} // namespace llvm

#endif // LLVM_IR_IRTAGHOOKS_H
