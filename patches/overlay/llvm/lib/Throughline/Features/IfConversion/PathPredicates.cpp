//===- PathPredicates.cpp - Control flow as values ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PathPredicates.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::ifconvert;

void ifconvert::markUnpredictable(Instruction &I) {
  I.setMetadata(LLVMContext::MD_unpredictable, MDNode::get(I.getContext(), {}));
}

Value *Predicate::choose(Value *IfTaken, Value *Otherwise, Instruction &Before,
                         ArrayRef<const Instruction *> Replaced) const {
  if (!Condition)
    return IfTaken;
  IRTagScope Tags(Before.getContext());
  for (const Instruction *Source : Branches)
    Tags.addSource(*Source);
  for (const Instruction *Source : Replaced)
    Tags.addSource(*Source);
  if (IsInverted)
    std::swap(IfTaken, Otherwise);
  auto *Select = SelectInst::Create(Condition, IfTaken, Otherwise, "",
                                    Before.getIterator());
  Select->setDebugLoc(Branches.back()->getDebugLoc());
  markUnpredictable(*Select);
  return Select;
}

PathPredicates::PathPredicates(const LoopIteration &Iteration)
    : Iteration(Iteration), End(*Iteration.header().getTerminator()) {}

Predicate PathPredicates::both(const Predicate &First,
                               const Predicate &Second) {
  if (!First.Condition || !Second.Condition)
    return First.Condition ? First : Second;
  Value *NotTaken = ConstantInt::getBool(End.getContext(), Second.IsInverted);
  return {First.choose(Second.Condition, NotTaken, End,
                       Second.Branches.getArrayRef()),
          Second.IsInverted, Second.Branches};
}

Predicate PathPredicates::either(const Predicate &First,
                                 const Predicate &Second) {
  if (!First.Condition || !Second.Condition)
    return {};
  Predicate Result = !both(!First, !Second);
  Result.Branches.set_union(First.Branches);
  return Result;
}

Predicate PathPredicates::switchesTo(SwitchInst &Switch, BasicBlock &To) {
  // The default is taken if no case leads elsewhere.
  bool IsDefault = Switch.getDefaultDest() == &To;
  IRTagScope Tags(Switch);
  Instruction *Any = nullptr;
  for (const auto &Case : Switch.cases()) {
    if ((Case.getCaseSuccessor() == &To) == IsDefault)
      continue;
    Instruction *Matches =
        new ICmpInst(End.getIterator(), ICmpInst::ICMP_EQ,
                     Switch.getCondition(), Case.getCaseValue());
    Matches->setDebugLoc(Switch.getDebugLoc());
    Any = Any ? BinaryOperator::CreateOr(Any, Matches, "", End.getIterator())
              : Matches;
    Any->setDebugLoc(Switch.getDebugLoc());
  }
  return {Any, IsDefault, {}};
}

Predicate PathPredicates::jumps(BasicBlock &From, BasicBlock &To) {
  auto [It, IsNew] = Jumps.try_emplace({&From, &To});
  Predicate &Result = It->second;
  if (!IsNew || liveSuccessors(From).size() == 1)
    return Result;
  if (auto *Branch = dyn_cast<BranchInst>(From.getTerminator()))
    Result = {Branch->getCondition(), Branch->getSuccessor(0) != &To, {}};
  else
    Result = switchesTo(*cast<SwitchInst>(From.getTerminator()), To);
  Result.Branches.insert(From.getTerminator());
  return Result;
}

Predicate PathPredicates::takes(BasicBlock &From, BasicBlock &To,
                                BasicBlock &Given) {
  if (auto It = Takes.find({{&From, &To}, &Given}); It != Takes.end())
    return It->second;
  Predicate Arrives = runs(From, Given);
  Predicate Result = both(Arrives, jumps(From, To));
  return Takes[{{&From, &To}, &Given}] = Result;
}

Predicate PathPredicates::enters(BasicBlock &BB, BasicBlock &Given) {
  BlockSet Sources = Iteration.predecessorsOf(BB);
  Predicate Result = takes(*Sources.front(), BB, Given);
  for (BasicBlock *From : drop_begin(Sources))
    Result = either(Result, takes(*From, BB, Given));
  return Result;
}

Predicate PathPredicates::runs(BasicBlock &BB, BasicBlock &Given) {
  // A loop, since a long chain of `else if` would overflow the stack.
  SmallVector<BasicBlock *, 8> Unknown;
  BasicBlock *Above = &BB;
  for (; Above != &Given && !Runs.contains({Above, &Given});
       Above = &Iteration.dominatorOf(*Above))
    Unknown.push_back(Above);

  Predicate Result = Runs.lookup({Above, &Given});
  for (BasicBlock *Below : reverse(Unknown)) {
    if (Iteration.predecessorsOf(*Below).size() == 1)
      Result = takes(*Above, *Below, Given);
    else if (!Iteration.followsDominator(*Below))
      Result = both(Result, enters(*Below, *Above));
    Runs[{Below, &Given}] = Result;
    Above = Below;
  }
  return Result;
}

Value *PathPredicates::valueOf(PHINode &Phi) {
  BasicBlock &Join = *Phi.getParent();
  BlockSet Sources = Iteration.predecessorsOf(Join);
  BasicBlock &Fork = Iteration.commonDominatorOf(Sources);

  // The value that most edges bring needs no select of its own.
  SmallDenseMap<Value *, unsigned> Counts;
  Value *Commonest = nullptr;
  for (BasicBlock *From : Sources) {
    Value *Incoming = Phi.getIncomingValueForBlock(From);
    unsigned Count = ++Counts[Incoming];
    if (Count >= Counts.lookup(Commonest))
      Commonest = Incoming;
  }

  Value *Result = Commonest;
  for (BasicBlock *From : Sources)
    if (Value *Incoming = Phi.getIncomingValueForBlock(From);
        Incoming != Commonest)
      Result = takes(*From, Join, Fork).choose(Incoming, Result, End, &Phi);
  return Result;
}
