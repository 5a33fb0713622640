//===- IRTagAudit.cpp - The audit of IR passes ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IRTagAudit.h"
#include "TagAudit.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using namespace llvm::carry;

IRTagAudit::IRTagAudit(Audit &TheAudit, Module &M, const KindTable &Kinds)
    : TheAudit(TheAudit), M(M), Scratch(Context::get(M.getContext()).Scratch),
      Kinds(Kinds), Bare(TheAudit, Kinds) {
  TheAudit.beginRun();
  checkpoint(PassExtent(M), "code outside any pass");
}

bool IRTagAudit::isInIR(const Function &F) const {
  return !F.isDeclarationForLinker() && !TheAudit.isMachineCode(F);
}

void IRTagAudit::recordDataFlow(const PassExtent &Extent) {
  Proof = {};
  Reachable.clear();
  HeldBefore.clear();
  for (Function *F : Extent.definitions()) {
    if (!TheAudit.isMachineCode(*F))
      Bare.record(*F);
    if (!isInIR(*F))
      continue;
    for (const BasicBlock *BB : depth_first(F))
      Reachable.insert(BB);
    std::vector<Held> &Attachments = HeldBefore[F];
    for (const Instruction &I : instructions(F)) {
      Proof.addInstruction(&I, I.mayHaveSideEffects() || I.isTerminator());
      for (auto [Kind, Node] : Kinds.attachedTo(I))
        if (!Kind->IsClaim)
          Attachments.push_back({&I, Kind->ID, Node});
    }
    for (const Instruction &I : instructions(F))
      for (const Value *Operand : I.operand_values())
        Proof.addUse(&I, Operand);
  }
}

/// An instruction that reads only old values needs none that is gone.
void IRTagAudit::excuseSimplifiedOperands(const Function &F) {
  for (const Instruction &I : instructions(F))
    if (none_of(I.operand_values(), [&](const Value *Operand) {
          return isa<Instruction>(Operand) && !isa<PHINode>(Operand) &&
                 !Proof.isRecorded(Operand);
        }))
      Proof.forgetInputs(&I);
}

/// Whatever a tracker says, work is not removed while its instruction is there.
void IRTagAudit::checkHolders(const Function &F, const Census &Now) {
  SmallPtrSet<MDNode *, 8> Seen;
  for (const Held &Old : HeldBefore[&F])
    if (Proof.isRecorded(Old.By) && Old.By->getParent() &&
        Old.By->getMetadata(Old.KindID) != Old.Node)
      forEachNewMember(Old.Node, Seen, [&](MDNode *Node, MDNode *Set) {
        Origin *O = TheAudit.findOrigin(*Old.By, Old.KindID, Node, Set);
        if (O && !Now.has(*O))
          O->note(Fate::Lost, "its instruction is still there");
      });
}

void IRTagAudit::trace(const Function &F, StringRef Pass) {
  TagTrace::Holders Now;
  ModuleSlotTracker MST(&M, /*ShouldInitializeAllMetadata=*/false);
  for (const Instruction &I : instructions(F))
    for (const auto &Attached : Kinds.attachedTo(I))
      forEachMember(Attached.second, [&](MDNode *Node, MDNode *Set) {
        OriginID ID = TheAudit.originOf(I, Attached.first->ID, Node, Set);
        if (!TheAudit.Trace.follows(ID))
          return;
        std::string Text;
        raw_string_ostream OS(Text);
        I.print(OS, MST);
        Now[ID].push_back({{&I, I.getParent(), I.getOpcode()},
                           Text.substr(0, Text.find(", !"))});
      });
  TheAudit.Trace.update(F.getName(), Pass, std::move(Now));
}

void IRTagAudit::checkpoint(const PassExtent &Extent, StringRef Pass) {
  SmallSetVector<Function *, 1> Functions;
  for (Function *F : Extent.definitions())
    Functions.insert(F);
  if (!Extent.isOneFunction())
    for (Function &F : M)
      if (isInIR(F) && !TheAudit.hasCensusOf(F))
        Functions.insert(&F);
  Functions.remove_if(
      [&](Function *F) { return F->empty() || TheAudit.isMachineCode(*F); });
  Bare.conclude(Functions.getArrayRef(), Extent.isWholeModule(), Pass);
  Functions.remove_if([&](Function *F) { return !isInIR(*F); });

  for (Function *F : Functions)
    excuseSimplifiedOperands(*F);
  Proof.conclude();
  for (TagSet Tags : std::exchange(DeletedEffects, {}))
    note(Tags, MadeUnexplainedEffect ? Fate::Lost : Fate::Dead);
  for (TagSet Tags : std::exchange(ForwardedLoads, {}))
    note(Tags, MadeUnexplainedLoad ? Fate::Lost : Fate::FoldedAway);
  MadeUnexplainedEffect = MadeUnexplainedLoad = false;

  ModuleSlotTracker MST(&M);
  std::vector<std::pair<const Function *, Census>> Now;
  for (Function *F : Functions) {
    TheAudit.enroll(*F, Kinds, MST, /*Wrap=*/true);
    Now.emplace_back(F, TheAudit.censusOfIR(*F, Kinds));
    checkHolders(*F, Now.back().second);
    if (!TheAudit.Trace.empty())
      trace(*F, Pass);
  }
  Proof = {};
  HeldBefore.clear();
  TheAudit.checkpoint(Now, Pass, !Extent.isOneFunction());
  if (Extent.isWholeModule())
    TheAudit.Globals.checkpoint(TheAudit, M, Pass);
}

void IRTagAudit::beginPass(StringRef Name, const PassExtent &Extent) {
  Passes.push_back({Name, Extent});
  recordDataFlow(Extent);
}

void IRTagAudit::endPass() {
  assert(!Passes.empty() && "A pass ends that did not begin");
  RunningPass Ended = Passes.pop_back_val();
  checkpoint(Ended.Extent, Ended.Name);
}

void IRTagAudit::destroyed(const Instruction &I) {
  Bare.destroyed(I);
  if (Proof.isRecorded(&I))
    Bare.mayHaveHeirs(I);
  // A pass that can roll back takes code out, and deletes it with no erasure.
  if (isa<CastInst, GetElementPtrInst>(I) && Proof.isRecorded(&I))
    Proof.unexplained(&I, readPackedTags(Scratch, I, Kinds));
  Proof.explained(&I);
}

void IRTagAudit::cloned(const Instruction &Original) {
  if (roleOf(Original) == Role::Access && !isHint(Original))
    Bare.mayHaveHeirs(Original);
}

static bool storesNoLane(const IntrinsicInst &I) {
  if (!is_contained({Intrinsic::masked_store, Intrinsic::masked_scatter,
                     Intrinsic::masked_compressstore},
                    I.getIntrinsicID()))
    return false;
  auto *Mask = dyn_cast_or_null<Constant>(I.getArgOperand(I.arg_size() - 1));
  return Mask && Mask->isNullValue();
}

/// Such an instruction asks for no machine code of its own.
static bool isBookkeeping(const Instruction &I) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return isHint(I) || storesNoLane(*Intrinsic);
  auto *Branch = dyn_cast<BranchInst>(&I);
  return Branch ? Branch->isUnconditional() ||
                      isa_and_nonnull<Constant>(Branch->getOperand(0)) ||
                      Branch->getOperand(1) == Branch->getOperand(2)
                : isa<PHINode, AllocaInst, UnreachableInst>(I);
}

/// As a branch does whose sides were the same, once their end is hoisted.
static bool followsTerminator(const Instruction &I) {
  return isa<BranchInst, SwitchInst>(I) && I.getPrevNode() &&
         I.getPrevNode()->isTerminator();
}

void IRTagAudit::erasing(const Instruction &I, Erasure Why) {
  bool IsExplained = Why == Erasure::Explained;
  const BasicBlock *BB = I.getParent();
  TagSet Tags = readPackedTags(Scratch, I, Kinds);
  if (Proof.isRecorded(&I))
    Bare.mayHaveHeirs(I);
  if (!BB->getParent() || Why == Erasure::Unreachable ||
      !Reachable.contains(BB) ||
      isa_and_nonnull<UnreachableInst>(I.getPrevNode()))
    note(Tags, Fate::Unreachable);
  else if (!IsExplained && isStrippedCall(I))
    note(Tags, Fate::Dead);
  else if (((!IsExplained || I.isTerminator()) && isBookkeeping(I)) ||
           followsTerminator(I))
    note(Tags, Fate::FoldedAway);
  else if (Why == Erasure::Deleted)
    DeletedEffects.push_back(Tags);
  else if (!IsExplained)
    return Proof.unexplained(&I, Tags);
  Proof.explained(&I);
}

void IRTagAudit::erasingBlock(const BasicBlock &BB) {
  for (const Instruction &I : BB) {
    note(readPackedTags(Scratch, I, Kinds),
         isBookkeeping(I) ? Fate::FoldedAway : Fate::Unreachable);
    Proof.explained(&I);
  }
}
