//===- MergeLoopBlocks.cpp - A loop into its header -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MergeLoopBlocks.h"
#include "InstructionGuards.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::ifconvert;

namespace {

class BlockMerger {
  const LoopIteration &Iteration;
  BasicBlock &Header;
  /// The old terminators stay to the last, as the record of the control flow.
  Instruction &End;
  PathPredicates Paths;
  InstructionGuards Guards;

  void moveDebugRecords(Instruction &From, bool IsConditional);
  void moveCode(BasicBlock &BB);
  void mergeIncoming(BasicBlock &BB);
  BranchInst *findSoleExitTest() const;
  BranchInst *buildExitTest();
  void eraseOldControlFlow();

public:
  BlockMerger(const LoopIteration &Iteration, const TargetMachine &TM)
      : Iteration(Iteration), Header(Iteration.header()),
        End(*Header.getTerminator()), Paths(Iteration),
        Guards(*Header.getParent(), TM) {}

  void run();
};

} // namespace

/// A variable that only some paths assign has no known value afterwards.
void BlockMerger::moveDebugRecords(Instruction &From, bool IsConditional) {
  if (IsConditional)
    for (DbgVariableRecord &Record : filterDbgVars(From.getDbgRecordRange()))
      if (!Record.isDbgDeclare())
        Record.setKillLocation();
  End.cloneDebugInfoFrom(&From);
  From.dropDbgRecords();
}

void BlockMerger::moveCode(BasicBlock &BB) {
  for (PHINode &Phi : make_early_inc_range(BB.phis())) {
    Phi.replaceAllUsesWith(Paths.valueOf(Phi));
    Phi.eraseFromParent();
  }
  bool IsConditional = !Iteration.alwaysRuns(BB);
  for (Instruction &I : make_early_inc_range(BB)) {
    moveDebugRecords(I, IsConditional);
    if (I.isTerminator())
      break;
    bool IsGuarded = IsConditional && Guards.needsPredicate(I);
    Predicate Runs = IsGuarded ? Paths.runs(BB) : Predicate();
    I.moveBefore(End.getIterator());
    if (IsGuarded)
      Guards.guard(I, Runs);
    else if (IsConditional)
      Guards.speculate(I);
  }
}

/// Makes the phis of the header or the exit expect one edge from the loop.
void BlockMerger::mergeIncoming(BasicBlock &BB) {
  for (PHINode &Phi : BB.phis()) {
    Value *Merged = Paths.valueOf(Phi);
    Phi.removeIncomingValueIf(
        [&](unsigned I) { return Iteration.contains(Phi.getIncomingBlock(I)); },
        /*DeletePHIIfEmpty=*/false);
    Phi.addIncoming(Merged, &Header);
  }
}

/// The latch's branch, if it alone decides whether the loop goes on.
BranchInst *BlockMerger::findSoleExitTest() const {
  BlockSet Latches = Iteration.predecessorsOf(Header);
  if (!Iteration.exit() || Latches.size() != 1 ||
      Iteration.predecessorsOf(*Iteration.exit()) != Latches)
    return nullptr;
  return dyn_cast<BranchInst>(Latches.front()->getTerminator());
}

BranchInst *BlockMerger::buildExitTest() {
  BlockSet Latches = Iteration.predecessorsOf(Header);
  Predicate Leaves = Iteration.exit() ? Paths.leaves() : Predicate();
  IRTagScope Tags(Header.getContext());
  BasicBlock *IfTrue = Iteration.exit(), *IfFalse = &Header;
  if (Leaves.IsInverted)
    std::swap(IfTrue, IfFalse);
  BranchInst *Test = Iteration.exit()
                         ? BranchInst::Create(IfTrue, IfFalse, Leaves.Condition,
                                              End.getIterator())
                         : BranchInst::Create(&Header, End.getIterator());

  for (BasicBlock *Latch : Latches) {
    Test->copyMetadata(*Latch->getTerminator());
    Tags.addSource(*Latch->getTerminator());
  }
  Test->setMetadata(LLVMContext::MD_prof, nullptr);
  for (const Instruction *Old : Leaves.Branches) {
    Tags.addSource(*Old);
    if (auto *Branch = dyn_cast<BranchInst>(Old);
        Branch && Branch->getCondition() == Leaves.Condition)
      Test->copyMetadata(*Branch, {LLVMContext::MD_prof, LLVMContext::MD_dbg});
  }
  return Test;
}

void BlockMerger::eraseOldControlFlow() {
  for (BasicBlock *BB : Iteration.blocks()) {
    // The latch whose branch was kept is empty.
    Instruction *Old = carry::versions::terminatorOrNull(*BB);
    if (!Old)
      continue;
    for (BasicBlock *Next : successors(Old))
      if (!Iteration.contains(Next) && Next != Iteration.exit())
        Next->removePredecessor(BB, /*KeepOneInputPHIs=*/true);
    // A branch that guarded only harmless code has left no select: its work
    // is gone, as that of a jump which became a fall-through.
    carry::discardTags(*Old);
    Old->eraseFromParent();
  }
  for (BasicBlock *BB : drop_begin(Iteration.blocks())) {
    // Only unreachable code can still jump here.
    while (!pred_empty(BB))
      changeToUnreachable((*pred_begin(BB))->getTerminator());
    BB->eraseFromParent();
  }
}

void BlockMerger::run() {
  Guards.dropConditionalHints(Iteration);
  for (BasicBlock *BB : drop_begin(Iteration.blocks()))
    moveCode(*BB);
  Guards.finish();

  mergeIncoming(Header);
  if (Iteration.exit())
    mergeIncoming(*Iteration.exit());
  if (BranchInst *Test = findSoleExitTest())
    Test->moveBefore(End.getIterator());
  else
    buildExitTest();
  eraseOldControlFlow();
}

void ifconvert::mergeLoopBlocks(const LoopIteration &Iteration,
                                const TargetMachine &TM) {
  if (Iteration.blocks().size() > 1 ||
      !isa<BranchInst>(Iteration.header().getTerminator()))
    BlockMerger(Iteration, TM).run();
}
