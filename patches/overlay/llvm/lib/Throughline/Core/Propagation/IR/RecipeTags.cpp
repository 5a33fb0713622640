//===- RecipeTags.cpp - What a VPlan recipe stands for --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/RecipeTags.h"
#include "Core/Storage/Context.h"
#include "VPlan.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;

static bool is(VPRecipeBase &R, unsigned Opcode) {
  auto *Step = dyn_cast<VPInstruction>(&R);
  return Step && Step->getOpcode() == Opcode;
}

static const Value *originOf(VPRecipeBase &R) {
  if (is(R, VPInstruction::ComputeReductionResult))
    return R.getOperand(versions::FirstReducedPart)->getUnderlyingValue();
  if (R.getNumDefinedValues() != 1)
    return nullptr;
  VPValue *Result = R.getVPSingleValue();
  // The step of a widened induction has no scalar of its own.
  if (!Result->getUnderlyingValue() && isa<VPInstruction>(R))
    for (VPUser *User : Result->users())
      if (auto *Phi = dyn_cast<VPWidenPHIRecipe>(User);
          Phi && is_contained(R.operands(), Phi))
        return Phi->getUnderlyingValue();
  return Result->getUnderlyingValue();
}

/// The plan's own branches, and the arithmetic that it made for them.
static bool countsIterations(VPRecipeBase &R, unsigned MostSteps = 4) {
  if (is(R, VPInstruction::BranchOnCount) || is(R, VPInstruction::BranchOnCond))
    return true;
  if (!MostSteps || !isa<VPInstruction>(R) || R.isPhi() || originOf(R))
    return false;
  return any_of(R.getVPSingleValue()->users(), [&](VPUser *User) {
    return countsIterations(*cast<VPRecipeBase>(User), MostSteps - 1);
  });
}

using AccessGroup = InterleaveGroup<Instruction>;

namespace {
struct NarrowedGroups : DenseMap<const VPRecipeBase *, const AccessGroup *> {};
} // namespace

void carry::narrowed(const VPRecipeBase &Wide, const VPInterleaveRecipe &Old) {
  const AccessGroup *Members = Old.getInterleaveGroup();
  if (Context *C = Context::getIfExists(Old.getInsertPos()->getContext());
      C && C->Run)
    C->stateOf<NarrowedGroups>()[&Wide] = Members;
}

static const AccessGroup *groupOf(LLVMContext &Ctx, VPRecipeBase &R) {
  if (auto *Interleave = dyn_cast<VPInterleaveBase>(&R))
    return Interleave->getInterleaveGroup();
  Context *C = Context::getIfExists(Ctx);
  if (!C || !isa<VPWidenMemoryRecipe>(&R))
    return nullptr;
  NarrowedGroups &Narrowed = C->stateOf<NarrowedGroups>();
  const AccessGroup *Found = Narrowed.lookup(&R);
  Narrowed.erase(&R);
  return Found;
}

/// The load, the sum and the store of a bucket. The recipe knows only its
/// address, of which legality allows one store in the loop.
static SmallVector<const Value *, 4> partsOfHistogram(VPHistogramRecipe &R) {
  VPValue *Address = R.getOperand(0);
  if (VPRecipeBase *Lanes = Address->getDefiningRecipe();
      Lanes && is(*Lanes, VPInstruction::BuildVector))
    Address = Lanes->getOperand(0);
  const Value *Bucket = Address->getUnderlyingValue();
  if (!isa_and_nonnull<Instruction>(Bucket))
    return {};
  for (const User *U : Bucket->users())
    if (auto *Store = dyn_cast<StoreInst>(U))
      if (auto *Sum = dyn_cast<BinaryOperator>(Store->getValueOperand());
          Sum && getLoadStorePointerOperand(Sum->getOperand(0)) == Bucket)
        return {Sum->getOperand(0), Sum, Store};
  return {};
}

/// A load that is safe anywhere is widened with no mask.
static bool runsOnlyInItsLanes(VPRecipeBase &R, const Value *Scalar,
                               const LoopInfo &Loops) {
  auto *I = dyn_cast_or_null<Instruction>(Scalar);
  const Loop *L =
      I && I->getParent() ? Loops.getLoopFor(I->getParent()) : nullptr;
  if (!L || L->getExitingBlock() != L->getLoopLatch())
    return false;
  auto *Access = dyn_cast<VPWidenMemoryRecipe>(&R);
  const VPRegionBlock *Region = R.getParent()->getParent();
  return I->getParent() == L->getHeader() ||
         I->getParent() == L->getLoopLatch() ||
         (Access && Access->isMasked()) || (Region && Region->isReplicator());
}

RecipeTagScope::RecipeTagScope(LLVMContext &Ctx, VPRecipeBase &R,
                               const LoopInfo &Loops, Hook H) {
  // That belongs to the scope of the scalar loop's exit test.
  if (!H || countsIterations(R))
    return;
  Scope.emplace(Ctx, Hook());
  SmallVector<const Value *, 4> Scalars;
  if (const AccessGroup *Members = groupOf(Ctx, R)) {
    // A gap is null.
    for (unsigned Index = 0; Index != Members->getFactor(); ++Index)
      Scalars.push_back(Members->getMember(Index));
  } else if (auto *Access = dyn_cast<VPWidenMemoryRecipe>(&R)) {
    Scalars.push_back(&Access->getIngredient());
  } else if (auto *Histogram = dyn_cast<VPHistogramRecipe>(&R)) {
    Scalars = partsOfHistogram(*Histogram);
  } else if (isa<VPBranchOnMaskRecipe>(R)) {
    VPBlockBase *Guarded = R.getParent()->getSuccessors().front();
    for (VPRecipeBase &Lane : *Guarded->getEntryBasicBlock())
      Scalars.push_back(originOf(Lane));
  } else {
    Scalars.push_back(originOf(R));
  }
  for (const Value *Scalar : Scalars)
    Scope->addSource(Scalar);
  Scope->keepClaims(all_of(Scalars, [&](const Value *Scalar) {
    return runsOnlyInItsLanes(R, Scalar, Loops);
  }));
}
