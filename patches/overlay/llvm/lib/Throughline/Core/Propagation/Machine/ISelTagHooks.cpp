//===- ISelTagHooks.cpp - Tag hooks in the selectors ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/ISelTagHooks.h"
#include "Core/Propagation/IR/TrackedRun.h"
#include "Core/Storage/TagMetadata.h"
#include "MachineTagTracker.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/SwitchLoweringUtils.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Core/TranslatorTagScope.h"

using namespace llvm;
using namespace llvm::carry;

/// Starts the audit's census of the machine code from the tags in the IR.
static void auditEntry(Audit &A, const Function &F,
                       const MachineTagTracker::Selection &Selection) {
  Census Entering;
  for (const auto &[I, Tags] : Selection.Tags)
    Entering.add(Tags, roleOf(*I) == Role::Access);
  A.beginMachineCode(F, std::move(Entering));

  df_iterator_default_set<const BasicBlock *> Reachable;
  for (const BasicBlock *BB : depth_first_ext(&F, Reachable))
    (void)BB;
  for (const auto &[I, Tags] : Selection.Tags)
    if (!Reachable.count(I->getParent()))
      note(Tags, Fate::Unreachable);
    else if (isa<PHINode, CatchSwitchInst>(I))
      note(Tags, Fate::FoldedAway);
}

void carry::beginSelection(MachineFunction &MF) {
  MachineTagTracker *Tracker = MF.getTagTracker();
  if (!Tracker)
    return;
  Function &F = MF.getFunction();
  if (TrackedRun *Run = TrackedRun::get(F.getContext()))
    Run->selecting(F);
  Audit *A = Audit::get(F.getContext());
  if (A) {
    ModuleSlotTracker MST(F.getParent());
    A->enroll(F, *Tracker->Kinds, MST, /*Wrap=*/false);
  }
  // All at once, since a set is ordered by place and selectors go in any order.
  TagReader Reader(Context::get(F.getContext()).Lasting, *Tracker->Kinds);
  bool SeesUntagged = Tracker->seesUntagged();
  auto Read = [&](const Instruction &I) {
    TagSet Tags = Reader.read(I);
    if (Tracker->Reasons)
      Tags = Tracker->Reasons->withReasonOf(I, Tags);
    if (Tracker->Values)
      return Tracker->Values->add(I, Tags);
    return Tracker->Reasons && !isExplained(Tags)
               ? withHiddenTag(F.getContext(), Tags, roleOf(I))
               : Tags;
  };
  MachineTagTracker::Selection &Selection = Tracker->Selecting.emplace();
  SmallVector<std::pair<const Instruction *, TagSet>, 64> Tagged;
  for (const BasicBlock &BB : F) {
    size_t Before = Tagged.size();
    for (const Instruction &I : BB)
      if (I.hasMetadata() || SeesUntagged)
        if (TagSet Tags = Read(I); Tags.getStorage())
          Tagged.push_back({&I, Tags});
    if (Tagged.size() != Before)
      Selection.TaggedBlocks.insert(&BB);
  }
  Selection.Tags.reserve(Tagged.size());
  Selection.Tags.insert(Tagged.begin(), Tagged.end());
  if (A)
    auditEntry(*A, F, Selection);
}

bool carry::carriesClaims(const MachineTagTracker &Tracker) {
  return Tracker.Kinds->hasClaims();
}

TagSet carry::tagsOf(const MachineFunction &MF, const Instruction &I) {
  MachineTagTracker *Tracker = MF.getTagTracker();
  return Tracker && Tracker->Selecting ? Tracker->Selecting->Tags.lookup(&I)
                                       : TagSet();
}

static const Instruction *branchOf(const MachineBasicBlock &MBB) {
  const BasicBlock *BB = MBB.getBasicBlock();
  if (!BB || !MBB.getParent()->getTagTracker())
    return nullptr;
  const Instruction *Terminator = carry::versions::terminatorOrNull(*BB);
  return isa<BranchInst, SwitchInst>(Terminator) ? Terminator : nullptr;
}

TagSet carry::tagsOfTerminator(const MachineBasicBlock &MBB) {
  const Instruction *Branch = branchOf(MBB);
  return Branch ? tagsOf(*MBB.getParent(), *Branch) : TagSet();
}

/// Finds the condition that \p Case tests in a tree of `&&`, `||` and `!`. An
/// operator's work is in the first test of each of its sides, so \p Path holds
/// the operators that \p Condition is the first test of.
static bool findCondition(const Value *Condition, const BasicBlock *BB,
                          const SwitchCG::CaseBlock &Case,
                          SmallVectorImpl<const Instruction *> &Path) {
  using namespace PatternMatch;
  if (Condition == Case.CmpLHS && match(Case.CmpRHS, m_One()) &&
      Condition->getType()->isIntegerTy(1))
    return true;
  auto *I = dyn_cast<Instruction>(Condition);
  if (!I)
    return false;
  Path.push_back(I);
  if (isa<CmpInst>(I))
    return I->getOperand(0) == Case.CmpLHS && I->getOperand(1) == Case.CmpRHS;
  const Value *Left, *Right;
  if (I->getParent() != BB || !I->hasOneUse())
    return false;
  if (match(I, m_Not(m_Value(Left))))
    return findCondition(Left, BB, Case, Path);
  if (!match(I, m_LogicalOp(m_Value(Left), m_Value(Right))))
    return false;
  if (findCondition(Left, BB, Case, Path))
    return true;
  Path.assign({I});
  return findCondition(Right, BB, Case, Path);
}

TagSet carry::tagsOfCase(const SwitchCG::CaseBlock &Case) {
  TagSet Tags = tagsOfTerminator(*Case.ThisBB);
  auto *Branch = dyn_cast_or_null<BranchInst>(branchOf(*Case.ThisBB));
  SmallVector<const Instruction *, 4> Path;
  if (Branch && Branch->isConditional() && Case.CmpRHS &&
      findCondition(Branch->getCondition(), Branch->getParent(), Case, Path))
    for (const Instruction *I : Path)
      Tags = Tags.fusedWith(tagsOf(*Case.ThisBB->getParent(), *I));
  return Tags;
}

TagSet carry::tagsAfterTailCall(const MachineFunction &MF,
                                const Instruction &Call) {
  for (const Instruction *I = Call.getNextNode(); I; I = I->getNextNode()) {
    if (isa<ReturnInst>(I))
      return tagsOf(MF, *I);
    elided(MF, *I);
  }
  return {};
}

TranslatorTagScope::TranslatorTagScope(MachineFunction &MF,
                                       const Instruction &I,
                                       const bool &HasTailCall, Hook H)
    : Tracker(H.gate(MF.getTagTracker())), I(I), HasTailCall(HasTailCall) {
  if (Tracker)
    Tracker->beginStampScope(tagsOf(MF, I));
}

TranslatorTagScope::~TranslatorTagScope() {
  if (!Tracker)
    return;
  if (HasTailCall)
    for (MachineInstr *MI : Tracker->createdInScope())
      if (MI->isCall() && MI->isReturn())
        MI->addTags(tagsAfterTailCall(Tracker->MF, I));
  Tracker->endScope();
}

void carry::elided(const MachineFunction &MF, const Instruction &I) {
  note(tagsOf(MF, I), Fate::FoldedAway);
}

void carry::reused(MachineInstr &MI) {
  if (MachineTagTracker *Tracker = MI.getMF()->getTagTracker())
    Tracker->inScope().reused(MI);
}
