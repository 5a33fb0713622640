//===- ForcedIfConversion.cpp - Loops as one block ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IfConversionRequest.h"
#include "IfConversionSteps.h"
#include "InstructionGuards.h"
#include "MergeLoopBlocks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Features/IfConversion/Hooks.h"

using namespace llvm;
using namespace llvm::ifconvert;

static constexpr char PassName[] = "force-if-convert";
/// On the terminator of a converted loop. A request alone may be left over.
static constexpr StringLiteral ConvertedKind = "llvm.if_converted";

static bool asksForConversion(const BasicBlock &BB) {
  const Instruction *Branch = carry::versions::terminatorOrNull(BB);
  return Branch &&
         asksForIfConversion(Branch->getMetadata(LLVMContext::MD_loop));
}

bool llvm::isIfConverted(const BasicBlock &BB) {
  return asksForConversion(BB) &&
         BB.getTerminator()->getMetadata(ConvertedKind);
}

bool llvm::isIfConverted(const MachineBasicBlock &MBB) {
  return MBB.getBasicBlock() && isIfConverted(*MBB.getBasicBlock());
}

/// \p Culprit is an IR or a machine instruction.
template <typename InstructionT>
static void warn(const BasicBlock &Latch, StringRef What,
                 const InstructionT &Culprit) {
  std::string Text;
  raw_string_ostream(Text) << Culprit;
  DebugLoc Place = Culprit.getDebugLoc();
  if (!Place || !Place.getLine())
    Place = Latch.getTerminator()->getDebugLoc();
  DiagnosticInfoOptimizationFailure Warning(PassName, "NotIfConverted", Place,
                                            &Latch);
  Warning << "loop in '" << Latch.getParent()->getName()
          << "' not if-converted because of " << What << ": "
          << StringRef(Text).trim().split('\n').first;
  Latch.getContext().diagnose(Warning);
}

/// The innermost loop that \p BB is a latch of.
static Loop *loopClosedBy(const BasicBlock &BB, const LoopInfo &LI) {
  Loop *L = LI.getLoopFor(&BB);
  while (L && !L->isLoopLatch(&BB))
    L = L->getParentLoop();
  return L;
}

/// Otherwise, a request that closes no loop is left over from one that is gone.
static bool isInIrreducibleCycle(BasicBlock &BB) {
  CycleInfo Cycles;
  Cycles.compute(*BB.getParent());
  const Cycle *Innermost = Cycles.getCycle(&BB);
  return Innermost && !Innermost->isReducible();
}

/// Later passes then treat the loop as one that never asked.
static void withdrawRequest(Loop &L, const LoopInfo &LI) {
  SmallVector<BasicBlock *, 2> Latches;
  L.getLoopLatches(Latches);
  SmallDenseMap<MDNode *, MDNode *> NewIDs;
  for (BasicBlock *Latch : Latches) {
    if (!asksForConversion(*Latch) || loopClosedBy(*Latch, LI) != &L)
      continue;
    Instruction &Branch = *Latch->getTerminator();
    MDNode *Old = Branch.getMetadata(LLVMContext::MD_loop);
    MDNode *&New = NewIDs[Old];
    if (!New)
      New = makePostTransformationMetadata(Branch.getContext(), Old,
                                           IfConversionProperty, {});
    Branch.setMetadata(LLVMContext::MD_loop, New);
  }
}

static void convert(const LoopIteration &Iteration, MDNode *ID,
                    const TargetMachine &TM) {
  mergeLoopBlocks(Iteration, TM);
  BasicBlock &Body = Iteration.header();
  for (Instruction &I : Body)
    if (isa<SelectInst, BranchInst>(I))
      markUnpredictable(I);
  Instruction &Branch = *Body.getTerminator();
  Branch.setMetadata(LLVMContext::MD_loop, ID);
  Branch.setMetadata(ConvertedKind, MDNode::get(Body.getContext(), {}));
}

/// Converts the loops that have a latch which \p IsWanted accepts.
static void convertLoops(Function &F, const TargetMachine &TM,
                         bool (*IsWanted)(const BasicBlock &)) {
  DominatorTree DT(F);
  LoopInfo LI(DT);

  SmallPtrSet<Loop *, 4> Seen;
  SmallVector<std::pair<LoopIteration, MDNode *>, 1> Accepted;
  for (BasicBlock &Latch : make_filter_range(F, IsWanted)) {
    Instruction &Branch = *Latch.getTerminator();
    Loop *L = loopClosedBy(Latch, LI);
    if (!L && isInIrreducibleCycle(Latch))
      warn(Latch, "a jump into the loop", Branch);
    if (!L || !Seen.insert(L).second)
      continue;

    LoopIteration Iteration(*L, LI);
    std::optional<Obstacle> InTheWay = Iteration.obstacle();
    bool IsStillOneBlock = isIfConverted(Latch) && L->getNumBlocks() == 1;
    if (!InTheWay && !IsStillOneBlock)
      InTheWay = findUnguardable(Iteration, TM);
    if (InTheWay) {
      warn(Latch, InTheWay->What, *InTheWay->Culprit);
      withdrawRequest(*L, LI);
      continue;
    }
    if (!isIfConverted(Latch))
      F.getContext().diagnose(
          OptimizationRemark(PassName, "IfConverted", L->getStartLoc(), &Latch)
          << "loop in '" << F.getName() << "' if-converted");
    Accepted.emplace_back(std::move(Iteration),
                          Branch.getMetadata(LLVMContext::MD_loop));
  }
  for (const auto &[Iteration, ID] : Accepted)
    convert(Iteration, ID, TM);
}

bool ifconvert::convertRequested(Function &F, const TargetMachine &TM) {
  if (!mayAskForIfConversion(F) || none_of(F, asksForConversion))
    return false;
  carry::trustPass(F.getContext());
  convertLoops(F, TM, asksForConversion);
  return true;
}

bool ifconvert::convertAgain(Function &F, const TargetMachine &TM) {
  if (!mayAskForIfConversion(F) ||
      none_of(F, [](BasicBlock &BB) { return isIfConverted(BB); }))
    return false;
  carry::trustPass(F.getContext());
  convertLoops(F, TM, isIfConverted);
  return true;
}

void ifconvert::warnOfSplitLoops(MachineFunction &MF) {
  auto IsConverted = [](MachineBasicBlock &MBB) { return isIfConverted(MBB); };
  if (!mayAskForIfConversion(MF.getFunction()) || none_of(MF, IsConverted))
    return;
  MachineDominatorTree DT(MF);
  MachineLoopInfo LI(DT);

  SmallPtrSet<const BasicBlock *, 4> Reported;
  for (MachineBasicBlock &MBB : make_filter_range(MF, IsConverted)) {
    MachineLoop *L = LI.getLoopFor(&MBB);
    if (!L || L->getNumBlocks() == 1 ||
        !Reported.insert(MBB.getBasicBlock()).second)
      continue;
    // Every cycle has a jump, though not in each of its blocks.
    MachineBasicBlock *Split =
        *find_if(L->blocks(), [](const MachineBasicBlock *Part) {
          return Part->getFirstTerminator() != Part->end();
        });
    warn(*MBB.getBasicBlock(), "a branch that code generation needs",
         *Split->getFirstTerminator());
  }
}
