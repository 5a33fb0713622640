//===- LoopIteration.cpp - One trip through a loop ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopIteration.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::ifconvert;

BlockSet ifconvert::liveSuccessors(BasicBlock &BB) {
  BlockSet Live;
  for (BasicBlock *Next : successors(&BB))
    if (!isa<UnreachableInst>(Next->getFirstNonPHIOrDbgOrLifetime()))
      Live.insert(Next);
  return Live;
}

LoopIteration::LoopIteration(Loop &L, const LoopInfo &LI) {
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  for (BasicBlock *BB : Order) {
    Indices[BB] = Blocks.size();
    Blocks.push_back(BB);
  }
  InTheWay = findInnerCycle();
  if (!InTheWay)
    InTheWay = findExit();
  if (InTheWay)
    return;
  findDominators();
  findPostDominators();
}

BlockSet LoopIteration::predecessorsOf(BasicBlock &BB) const {
  SmallVector<BasicBlock *, 4> Inside;
  copy_if(predecessors(&BB), std::back_inserter(Inside),
          [&](BasicBlock *From) { return contains(From); });
  // The order of a use list differs between IR as text and as bitcode.
  sort(Inside, [&](BasicBlock *A, BasicBlock *B) {
    return Indices.at(A) < Indices.at(B);
  });
  return BlockSet(Inside.begin(), Inside.end());
}

std::optional<Obstacle> LoopIteration::findInnerCycle() const {
  for (BasicBlock *BB : Blocks)
    for (BasicBlock *Next : successors(BB))
      if (Next != &header() && contains(Next) &&
          Indices.at(Next) <= Indices.at(BB))
        return Obstacle{BB->getTerminator(), "an inner loop"};
  return std::nullopt;
}

/// Whether \p BB only prepares the next iteration, as a shared latch does.
static bool onlyLeadsTo(const BasicBlock &Header, const BasicBlock *BB) {
  return BB == &Header ||
         (BB->getSingleSuccessor() == &Header &&
          none_of(*BB, std::mem_fn(&Instruction::mayHaveSideEffects)));
}

/// A loop has one exit test, which each path through it may end in a copy of.
std::optional<Obstacle> LoopIteration::findExit() {
  SmallVector<std::pair<BasicBlock *, BasicBlock *>, 2> Edges;
  for (BasicBlock *BB : Blocks) {
    if (!isa<BranchInst, SwitchInst>(BB->getTerminator()))
      return Obstacle{BB->getTerminator(), isa<CallBase>(BB->getTerminator())
                                               ? "a call"
                                               : "an indirect jump"};
    for (BasicBlock *Next : liveSuccessors(*BB))
      if (!contains(Next))
        Edges.emplace_back(BB, Next);
  }
  if (Edges.empty())
    return std::nullopt;

  auto IsFromLatch = [&](const auto &Edge) {
    return is_contained(successors(Edge.first), &header());
  };
  auto LastLatch = find_if(reverse(Edges), IsFromLatch);
  auto Regular = LastLatch == Edges.rend() ? Edges.front() : *LastLatch;
  Exit = Regular.second;
  for (const auto &Edge : Edges) {
    bool EndsPath = any_of(successors(Edge.first), [&](BasicBlock *Next) {
      return contains(Next) && onlyLeadsTo(header(), Next);
    });
    if (Edge != Regular && (!EndsPath || Edge.second != Exit))
      return Obstacle{Edge.first->getTerminator(), "an early exit"};
  }
  return std::nullopt;
}

void LoopIteration::findDominators() {
  Dominators.push_back(0);
  for (BasicBlock *BB : drop_begin(Blocks))
    Dominators.push_back(Indices.at(&commonDominatorOf(predecessorsOf(*BB))));
}

void LoopIteration::findPostDominators() {
  const unsigned End = Blocks.size();
  PostDominators.resize(End);
  for (BasicBlock *BB : reverse(Blocks)) {
    std::optional<unsigned> Common;
    for (BasicBlock *Next : liveSuccessors(*BB)) {
      unsigned A = contains(Next) && Next != &header() ? Indices.at(Next) : End;
      unsigned B = Common.value_or(A);
      while (A != B) {
        unsigned &Earlier = A < B ? A : B;
        Earlier = PostDominators[Earlier];
      }
      Common = A;
    }
    PostDominators[Indices.at(BB)] = *Common;
  }
}

BasicBlock &LoopIteration::dominatorOf(const BasicBlock &BB) const {
  return *Blocks[Dominators[Indices.at(&BB)]];
}

BasicBlock &LoopIteration::commonDominatorOf(const BlockSet &Set) const {
  unsigned Common = Indices.at(Set.front());
  for (BasicBlock *BB : Set)
    for (unsigned Other = Indices.at(BB); Other != Common;) {
      unsigned &Later = Other > Common ? Other : Common;
      Later = Dominators[Later];
    }
  return *Blocks[Common];
}

bool LoopIteration::postDominates(unsigned Later, unsigned Earlier) const {
  while (Earlier < Later)
    Earlier = PostDominators[Earlier];
  return Earlier == Later;
}

bool LoopIteration::followsDominator(const BasicBlock &BB) const {
  unsigned Index = Indices.at(&BB);
  return postDominates(Index, Dominators[Index]);
}

bool LoopIteration::alwaysRuns(const BasicBlock &BB) const {
  return postDominates(Indices.at(&BB), 0);
}
