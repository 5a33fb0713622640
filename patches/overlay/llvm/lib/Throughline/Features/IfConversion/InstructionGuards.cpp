//===- InstructionGuards.cpp - Code off its path --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InstructionGuards.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Statepoint.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::ifconvert;

/// A longer `memcpy` or `memset` counts as the call that it is likely to be.
static constexpr uint64_t LongestBlockMove = 128;

static std::optional<unsigned> maskOperandOf(const Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    switch (Call->getIntrinsicID()) {
    case Intrinsic::masked_expandload:
    case Intrinsic::masked_load:
    case Intrinsic::masked_gather:
      return 1;
    case Intrinsic::masked_compressstore:
    case Intrinsic::masked_store:
    case Intrinsic::masked_scatter:
      return 2;
    default:
      break;
    }
  return std::nullopt;
}

/// Whether it can run on any path, with any arguments.
static bool isHarmless(const IntrinsicInst &Call) {
  if (Call.isAssumeLikeIntrinsic() ||
      is_contained({Intrinsic::prefetch, Intrinsic::expect,
                    Intrinsic::expect_with_probability, Intrinsic::is_constant},
                   Call.getIntrinsicID()))
    return true;
  // Few of the targets' vector operations are declared speculatable.
  return isSafeToSpeculativelyExecute(&Call) ||
         (Call.getCalledFunction()->isTargetIntrinsic() &&
          Call.doesNotAccessMemory() && !Call.mayHaveSideEffects() &&
          !Call.isConvergent() && !Call.isStrictFP());
}

static bool isCall(const Instruction &I) {
  // The length of a pattern is not in bytes.
  if (isa<MemSetPatternInst>(I))
    return true;
  if (auto *Move = dyn_cast<MemIntrinsic>(&I)) {
    auto *Length = dyn_cast<ConstantInt>(Move->getLength());
    return !Length || Length->getValue().ugt(LongestBlockMove);
  }
  return isa<CallBase>(I) &&
         (!isa<IntrinsicInst>(I) || isa<AnyMemIntrinsic, GCStatepointInst>(I));
}

/// What is wrong with \p I wherever it stands in the loop, if anything.
static StringRef whyUnfit(const Instruction &I, const TargetLowering &TLI) {
  if (I.isVolatile())
    return "a volatile access";
  if (I.isAtomic())
    return "an atomic operation";
  if (isCall(I))
    return cast<CallBase>(I).isInlineAsm() ? "inline assembly" : "a call";
  if (isa<AllocaInst>(I))
    return "a stack allocation";
  if (isa<VAArgInst>(I))
    return "a variable argument";
  if (isa<PHINode>(I) && I.getType()->isX86_AMXTy())
    return "a value that no select can choose";
  if (I.isIntDivRem() &&
      I.getType()->getScalarSizeInBits() > TLI.getMaxDivRemBitWidthSupported())
    return "a division so wide that it is a loop";
  return {};
}

static bool scratchCanStandIn(const Instruction &Access,
                              const TargetMachine &TM) {
  if (isa<LoadInst, StoreInst>(Access) &&
      getLoadStoreType(const_cast<Instruction *>(&Access))->isScalableTy())
    return false;
  unsigned Stack = Access.getDataLayout().getAllocaAddrSpace();
  auto IsFit = [&](const Value *Address) {
    unsigned Space = Address->getType()->getPointerAddressSpace();
    return !Address->isSwiftError() &&
           (Space == Stack || TM.isNoopAddrSpaceCast(Stack, Space));
  };
  if (auto *Copy = dyn_cast<MemTransferInst>(&Access);
      Copy && !IsFit(Copy->getRawSource()))
    return false;
  auto *Move = dyn_cast<MemIntrinsic>(&Access);
  return IsFit(Move ? Move->getRawDest() : getLoadStorePointerOperand(&Access));
}

/// What is wrong with \p I if some iterations skip it, if anything.
static StringRef whyUnfitIfSkipped(const Instruction &I,
                                   const TargetMachine &TM) {
  if (isa<LoadInst, StoreInst, MemIntrinsic>(I))
    return scratchCanStandIn(I, TM)
               ? ""
               : "a conditional access that no stack slot can stand in for";
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || maskOperandOf(I) || isHarmless(*Call))
    return {};
  return isa<ConstrainedFPIntrinsic>(Call)
             ? "a conditional strict floating-point operation"
             : "a conditional intrinsic that may have an effect";
}

std::optional<Obstacle>
ifconvert::findUnguardable(const LoopIteration &Iteration,
                           const TargetMachine &TM) {
  const TargetLowering &TLI =
      *TM.getSubtargetImpl(*Iteration.header().getParent())
           ->getTargetLowering();
  for (BasicBlock *BB : Iteration.blocks()) {
    bool IsConditional = !Iteration.alwaysRuns(*BB);
    for (Instruction &I : *BB) {
      StringRef Why = whyUnfit(I, TLI);
      if (Why.empty() && IsConditional)
        Why = whyUnfitIfSkipped(I, TM);
      if (!Why.empty())
        return Obstacle{&I, Why};
    }
  }
  return std::nullopt;
}

void InstructionGuards::dropConditionalHints(const LoopIteration &Iteration) {
  SmallPtrSet<const Value *, 4> Unmarked;
  for (BasicBlock *BB : Iteration.blocks()) {
    if (Iteration.alwaysRuns(*BB))
      continue;
    for (Instruction &I : make_early_inc_range(*BB))
      if (I.isLifetimeStartOrEnd())
        Unmarked.insert(I.getOperand(0));
      else if (isa<AssumeInst, PseudoProbeInst>(I))
        I.eraseFromParent();
  }
  if (Unmarked.empty())
    return;
  // With only some of its markers, an object would seem dead while in use.
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (I.isLifetimeStartOrEnd() && Unmarked.contains(I.getOperand(0)))
      I.eraseFromParent();
}

bool InstructionGuards::needsPredicate(const Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !isHarmless(*Call);
  return !isSafeToSpeculativelyExecute(&I);
}

void InstructionGuards::speculate(Instruction &I) {
  I.dropUBImplyingAttrsAndUnknownMetadata(
      {LLVMContext::MD_annotation, LLVMContext::MD_pcsections,
       LLVMContext::MD_fpmath, LLVMContext::MD_unpredictable});
}

/// Returns the alignment that both addresses have.
Align InstructionGuards::redirect(Use &Address, uint64_t Size, Align Alignment,
                                  AllocaInst *&Slot, const Predicate &Runs) {
  // Realigning the stack would take a register from the whole function.
  Alignment = std::min(
      Alignment, TM.getSubtargetImpl(F)->getFrameLowering()->getStackAlign());
  auto &Access = *cast<Instruction>(Address.getUser());
  Value *Scratch;
  {
    IRTagScope Untagged(F.getContext());
    // Not an array, which would ask for a stack protector.
    auto *Bytes = FixedVectorType::get(Type::getInt8Ty(F.getContext()),
                                       std::max<uint64_t>(Size, 1));
    if (!Slot)
      Slot =
          new AllocaInst(Bytes, F.getDataLayout().getAllocaAddrSpace(), nullptr,
                         Alignment, "scratch", F.getEntryBlock().begin());
    if (Size >
        cast<FixedVectorType>(Slot->getAllocatedType())->getNumElements())
      Slot->setAllocatedType(Bytes);
    Slot->setAlignment(std::max(Slot->getAlign(), Alignment));
    Scratch =
        IRBuilder<>(&Access).CreateAddrSpaceCast(Slot, Address->getType());
  }
  Address = Runs.choose(Address, Scratch, Access);
  return Alignment;
}

void InstructionGuards::guard(Instruction &I, const Predicate &Runs) {
  // What alias metadata says stays true, since no slot is both read and
  // written.
  I.dropUBImplyingAttrsAndUnknownMetadata(
      {LLVMContext::MD_annotation, LLVMContext::MD_pcsections,
       LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct,
       LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
       LLVMContext::MD_access_group, LLVMContext::MD_nontemporal});

  auto RedirectAccess = [&](auto &Access, AllocaInst *&Slot) {
    uint64_t Size = F.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
    Access.setAlignment(
        redirect(I.getOperandUse(Access.getPointerOperandIndex()), Size,
                 Access.getAlign(), Slot, Runs));
  };
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    RedirectAccess(*Load, Zeros);
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    RedirectAccess(*Store, Sink);
  } else if (auto *Move = dyn_cast<MemIntrinsic>(&I)) {
    uint64_t Size = cast<ConstantInt>(Move->getLength())->getZExtValue();
    Move->setDestAlignment(redirect(Move->getRawDestUse(), Size,
                                    Move->getDestAlign().valueOrOne(), Sink,
                                    Runs));
    if (auto *Copy = dyn_cast<MemTransferInst>(Move))
      Copy->setSourceAlignment(redirect(Copy->getRawSourceUse(), Size,
                                        Copy->getSourceAlign().valueOrOne(),
                                        Zeros, Runs));
  } else if (std::optional<unsigned> Index = maskOperandOf(I)) {
    Use &Mask = I.getOperandUse(*Index);
    Mask = Runs.choose(Mask, Constant::getNullValue(Mask->getType()), I);
  } else {
    assert(I.isIntDivRem() && "findUnguardable lets nothing else through");
    Use &Divisor = I.getOperandUse(1);
    Divisor = Runs.choose(Divisor, ConstantInt::get(I.getType(), 1), I);
  }
}

// Whatever lay on the stack could be a slow denormal, or no valid i1.
void InstructionGuards::finish() {
  if (!Zeros)
    return;
  IRTagScope Untagged(F.getContext());
  new StoreInst(Constant::getNullValue(Zeros->getAllocatedType()), Zeros,
                /*isVolatile=*/false, Zeros->getAlign(),
                F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
}
