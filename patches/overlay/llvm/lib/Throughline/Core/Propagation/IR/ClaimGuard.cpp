//===- ClaimGuard.cpp - Claims around an unknown pass ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ClaimGuard.h"
#include "Core/Audit/TagAudit.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::carry;

static constexpr StringLiteral WasChanged =
    "the claim is dropped: the pass changed the access or its operands";
static constexpr StringLiteral WasMoved =
    "the claim is dropped: the access may run where it did not";

static hash_code operationOf(const Instruction &I) {
  hash_code Hash = hash_combine(I.getOpcode(), I.getType());
  for (const Value *Operand : I.operand_values())
    if (!isa<BasicBlock>(Operand))
      Hash = hash_combine(Hash, Operand);
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return hash_combine(Hash, Compare->getPredicate());
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return hash_combine(Hash, Address->getSourceElementType());
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return hash_combine(Hash, Shuffle->getShuffleMask());
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    for (const auto &Case : Switch->cases())
      Hash = hash_combine(Hash, Case.getCaseValue());
  return Hash;
}

/// A branch with a choice, or a call, which may be the check that a claim is
/// about.
static bool isLandmark(const Instruction &I) {
  if (I.isTerminator())
    return I.getNumSuccessors() > 1;
  return isa<CallBase>(I) &&
         (!isa<IntrinsicInst>(I) ||
          (!isa<MemIntrinsic>(I) && (I.mayThrow() || !I.willReturn())));
}

/// Goes through the reachable code, and knows the landmark before each place.
class ClaimGuard::Walk {
public:
  function_ref<bool(const BasicBlock &)> IsMeeting;
  function_ref<bool(const Instruction &)> IsOld;
  function_ref<void(const Instruction &, Landmark)> AtInstruction;
  /// \p Inside is the landmark at the start of \p To.
  function_ref<void(const BasicBlock &To, Landmark Arriving, Landmark Inside)>
      AtEdge;

  void run(const Function &F) const {
    DenseMap<const BasicBlock *, Landmark> AtStart = {{&F.getEntryBlock(), &F}};
    for (const BasicBlock *BB : ReversePostOrderTraversal(&F)) {
      Landmark Last = AtStart.lookup(BB);
      for (const Instruction &I : *BB) {
        AtInstruction(I, Last);
        if (!I.isTerminator() && isLandmark(I) && IsOld(I))
          Last = &I;
      }
      const Instruction &End = *BB->getTerminator();
      bool Decides = isLandmark(End) && IsOld(End);
      for (const Use &Side : End.operands())
        if (auto *To = dyn_cast<BasicBlock>(Side)) {
          Landmark Arriving = Decides ? &Side : Last;
          auto Start = AtStart.try_emplace(To, IsMeeting(*To) ? To : Arriving);
          AtEdge(*To, Arriving, Start.first->second);
        }
    }
  }
};

void ClaimGuard::note(Function &F) {
  if (Noted.contains(&F))
    return;
  size_t NumBefore = Claimed.size();
  for (Instruction &I : instructions(F))
    if (hasClaims(I, Kinds) && roleOf(I) == Role::Access)
      Claimed.insert(&I);
  if (Claimed.size() == NumBefore)
    return;

  for (const Instruction &I : instructions(F))
    Facts[&I] = {operationOf(I)};
  Meetings &Met = Noted[&F];
  Walk{[](const BasicBlock &BB) { return BB.hasNPredecessorsOrMore(2); },
       [](const Instruction &) { return true; },
       [&](const Instruction &I, Landmark Last) { Facts[&I].Before = Last; },
       [&](const BasicBlock &To, Landmark Arriving, Landmark Inside) {
         if (Inside == &To)
           Met[&To].insert(Arriving);
       }}
      .run(F);
}

/// What is new or changed, and all that depends on its value.
DenseSet<const Instruction *> ClaimGuard::findChanged(const Function &F) const {
  DenseSet<const Instruction *> Changed;
  SmallVector<const Instruction *, 16> Pending;
  for (const Instruction &I : instructions(F))
    if (auto Old = Facts.find(&I);
        Old == Facts.end() || Old->second.Operation != operationOf(I))
      Pending.push_back(&I);
  while (!Pending.empty())
    if (const Instruction *I = Pending.pop_back_val(); Changed.insert(I).second)
      for (const User *U : I->users())
        Pending.push_back(cast<Instruction>(U));
  return Changed;
}

/// What follows another landmark than it did, and all below such a landmark.
DenseSet<const Instruction *>
ClaimGuard::findMoved(const Function &F, const Meetings &Old,
                      const DenseSet<const Instruction *> &Changed) const {
  DenseSet<const Instruction *> Moved;
  SmallVector<const Instruction *, 16> Below;
  Walk{[&](const BasicBlock &BB) { return Old.contains(&BB); },
       [&](const Instruction &I) { return Facts.contains(&I); },
       [&](const Instruction &I, Landmark Last) {
         auto Was = Facts.find(&I);
         if (Was == Facts.end())
           return;
         bool IsElsewhere = Was->second.Before != Last;
         bool DecidesOtherwise =
             isa<BranchInst, SwitchInst, IndirectBrInst>(I) &&
             Changed.contains(&I);
         if (isLandmark(I) && (IsElsewhere || DecidesOtherwise))
           Below.push_back(&I);
         else if (IsElsewhere)
           Moved.insert(&I);
       },
       [&](const BasicBlock &To, Landmark Arriving, Landmark Inside) {
         auto Met = Old.find(&To);
         if (Met == Old.end() ? Arriving != Inside
                              : !Met->second.contains(Arriving))
           Below.push_back(&To.front());
       }}
      .run(F);

  SmallPtrSet<const Instruction *, 16> Seen;
  while (!Below.empty()) {
    const Instruction *I = Below.pop_back_val();
    if (!Seen.insert(I).second)
      continue;
    Moved.insert(I);
    if (const Instruction *Next = I->getNextNode())
      Below.push_back(Next);
    else
      for (const BasicBlock *To : successors(I))
        Below.push_back(&To->front());
  }
  return Moved;
}

void ClaimGuard::judge(Function &F) {
  auto Old = Noted.find(&F);
  if (Old == Noted.end())
    return;
  DenseSet<const Instruction *> Changed = findChanged(F);
  DenseSet<const Instruction *> Moved = findMoved(F, Old->second, Changed);
  for (Instruction &I : instructions(F))
    if (Claimed.contains(&I) && Moved.contains(&I))
      doubt(I, Kinds, WasMoved);
    else if (Claimed.contains(&I) && Changed.contains(&I) &&
             !Excused.contains(&I))
      doubt(I, Kinds, WasChanged);
  trust(F);
}

void ClaimGuard::trust(Function &F) {
  if (Noted.erase(&F))
    for (Instruction &I : instructions(F))
      destroyed(I);
}

void ClaimGuard::judgeRest() {
  if (Noted.empty() && Claimed.empty())
    return;
  for (Instruction *I : Claimed)
    doubt(*I, Kinds, WasMoved);
  Claimed.clear();
  Excused.clear();
  Facts.clear();
  Noted.clear();
}
