//===- IRTagReplacement.cpp - The heirs of a replaced value ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Audit/TagAudit.h"
#include "Core/Propagation/FoldedParts.h"
#include "IRTagTracker.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::carry;

namespace {

struct IRGraph {
  using Node = Value;
  const IRTagTracker &Tracker;

  SmallVector<Value *, 4> inputsOf(Value *V) const {
    SmallVector<Value *, 4> Inputs;
    copy_if(cast<Instruction>(V)->operand_values(), std::back_inserter(Inputs),
            [](Value *Input) { return Input; });
    return Inputs;
  }
  const void *identityOf(Value *V) const { return V; }
  bool isLiteral(Value *V) const {
    return isa<ConstantData, BasicBlock, Function, MetadataAsValue>(V);
  }
  bool isFixed(Value *) const { return false; }
  bool isOpaque(Value *V) const {
    auto *I = dyn_cast<Instruction>(V);
    return !I || isa<PHINode, AllocaInst>(I) || I->mayHaveSideEffects() ||
           (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
  }
  bool isShared(Value *V) const { return !V->hasOneUse(); }
  unsigned memoryUseOf(Value *V) const {
    auto *I = dyn_cast<Instruction>(V);
    return !I ? NoMemory
              : (I->mayReadFromMemory() ? Loads : NoMemory) |
                    (I->mayWriteToMemory() ? Stores : NoMemory);
  }
  TagSet tagsOf(Value *V) const {
    return Tracker.tagsOf(*cast<Instruction>(V));
  }
  void absorbed(Value *) const {}
  void gaveUpAt(Value *V) const {
    note(tagsOf(V), Fate::Lost, "a rewrite of too many instructions");
  }
  TagSet objection() const { return Tracker.objection(); }
};

} // namespace

/// The new instructions that compute \p To, oldest first.
SmallVector<Instruction *, 8> IRTagTracker::newCodeBehind(Value &To) const {
  SmallVector<Instruction *, 8> Code;
  SmallPtrSet<Value *, 8> Seen;
  auto Visit = [&](Value *V) {
    auto *I = dyn_cast_or_null<Instruction>(V);
    if (I && New.contains(I) && Seen.insert(I).second)
      Code.push_back(I);
  };
  Visit(&To);
  for (size_t Next = 0; Next != Code.size(); ++Next)
    for (Value *Operand : Code[Next]->operand_values())
      Visit(Operand);
  sort(Code, [&](Instruction *A, Instruction *B) {
    return New.find(A)->second.Age < New.find(B)->second.Age;
  });
  return Code;
}

/// Strength reduction computes with new induction variables what the old code
/// computed from the phis of the same loop header.
static void linkInductions(FoldedParts<IRGraph> &Fold,
                           ArrayRef<Instruction *> Code) {
  for (Instruction *I : Code)
    if (isa<PHINode>(I) && I->getParent())
      for (PHINode &Phi : I->getParent()->phis())
        if (!Fold.isKnown(&Phi))
          Fold.addCommonInput(&Phi);
}

/// A new induction variable takes over from the old ones that \p From was
/// computed from.
void IRTagTracker::inheritInductions(Instruction &From, PHINode &NewPhi) {
  constexpr size_t MostSteps = 16;
  auto StepOf = [](PHINode &Phi) -> Instruction * {
    for (User *U : Phi.users())
      if (is_contained(Phi.incoming_values(), U))
        return cast<Instruction>(U);
    return nullptr;
  };
  SmallSetVector<Instruction *, 8> Cone;
  Cone.insert(&From);
  for (size_t Next = 0; Next != Cone.size() && Next != MostSteps; ++Next) {
    auto *Old = dyn_cast<PHINode>(Cone[Next]);
    if (!Old && !Cone[Next]->mayReadOrWriteMemory())
      for (Value *Operand : Cone[Next]->operand_values())
        if (auto *I = dyn_cast_or_null<Instruction>(Operand))
          Cone.insert(I);
    if (!Old || Old->getParent() != NewPhi.getParent() || New.contains(Old))
      continue;
    Instruction *OldStep = StepOf(*Old), *NewStep = StepOf(NewPhi);
    if (!OldStep || !New.contains(NewStep))
      continue;
    give(NewPhi, tagsOf(*Old));
    give(*NewStep, workOf(tagsOf(*OldStep)));
  }
}

void IRTagTracker::replacing(Instruction &From, Value &To) {
  // What has no tags yet leaves its heirs waiting too.
  if (awaitsTags(From))
    return;
  if (!Discarded.empty())
    servePurposesBefore(From);
  auto *Equal = dyn_cast<Instruction>(&To);
  bool IsEqual =
      Equal && Equal != &From && Equal->isIdenticalToWhenDefined(&From);
  if (IsEqual && !awaitsTags(*Equal))
    return merge(*Equal, From);
  // Phis that bring a load the values that were stored do none of its work.
  bool IsForwarded = isa<LoadInst>(From) && isa<PHINode>(To) && !NumNewLoads;
  SmallVector<Instruction *, 8> Code;
  if (!IsForwarded)
    Code = newCodeBehind(To);
  // New code that reads the old value wraps it, and does not replace it.
  if (is_contained(Code, &From) || any_of(Code, [&](Instruction *I) {
        return is_contained(I->operand_values(), &From);
      }))
    return;
  Replaced[&From] |= !Code.empty();
  if (Code.empty()) {
    // An old load that is read in its place now stands for it too.
    if (isa<LoadInst>(From) && isa<LoadInst>(To) && !IsPassReviewed)
      vote(*Equal, tagsOf(From));
    if (Auditor && IsForwarded && New.contains(Equal))
      Auditor->forwarded(tagsOf(From));
    else if (Auditor)
      note(tagsOf(From), Fate::FoldedAway);
    return;
  }

  IRGraph Graph{*this};
  FoldedParts<IRGraph> Fold(Graph, /*FoldsFixed=*/false);
  for (Instruction *I : Code)
    Fold.addResult(I, Graph.memoryUseOf(I), Graph.inputsOf(I));
  linkInductions(Fold, Code);
  if (!isa<PHINode>(From))
    for (Value *Input : Graph.inputsOf(&From))
      Fold.search(Input);
  TagSet Tags = tagsOf(From);
  for (const auto &R : Fold.results())
    give(*cast<Instruction>(R.N),
         R.IsOtherAccess && R.N != &To ? R.Parts : Tags.fusedWith(R.Parts));
  for (Instruction *I : Code)
    if (auto *Phi = dyn_cast<PHINode>(I))
      inheritInductions(From, *Phi);
  if (!Unproven.empty())
    proveParts(From);
}

void IRTagTracker::replacedOperand(Instruction &User, Instruction &From,
                                   Value &To) {
  if (Replaced.contains(&From) || is_contained(User.operand_values(), &From))
    return;
  if (New.contains(dyn_cast<Instruction>(&To)))
    return replacing(From, To);
  // Its own inputs may have gone into the new code of another operand.
  if (From.use_empty() && isa<Constant>(To) && isa<BinaryOperator>(User))
    for (Value *Other : User.operand_values())
      if (New.contains(dyn_cast<Instruction>(Other)))
        return replacing(From, *Other);
  // The user now reads from further up, as a branch does through a `not`.
  if (!From.use_empty() || isa<PHINode>(User) || User.mayReadOrWriteMemory())
    return;
  IRGraph Graph{*this};
  FoldedParts<IRGraph> Fold(Graph, /*FoldsFixed=*/false);
  Fold.addResult(&User, NoMemory, &To);
  Fold.search(&From);
  fuse(User, Fold.results().front().Parts);
}
