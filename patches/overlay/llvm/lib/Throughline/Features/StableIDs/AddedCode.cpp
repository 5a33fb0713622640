//===- AddedCode.cpp - Reasons for IR with no ID --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AddedCode.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/StableIDs.h"

using namespace llvm;
using namespace llvm::carry;

AddedCode::AddedCode(const KindTable &Kinds)
    : IDs(Kinds.find(StableIDKind)), Reasons(Kinds.reasons()->ID) {}

bool AddedCode::isNeeded(const KindTable &Kinds, Pipeline P) {
  return Kinds.reasons() &&
         (Kinds.find(StableIDKind) || P == Pipeline::CodeGen);
}

static StringRef reasonOf(const Instruction &I, const PassRun &Pass) {
  // These do no work: they only hand a value or control on.
  if (isa<PHINode, FreezeInst, BitCastInst, PtrToIntInst, IntToPtrInst>(I))
    return "copy";
  if (auto *Branch = dyn_cast<BranchInst>(&I);
      Branch && Branch->isUnconditional())
    return "jump";
  // These passes add code of their own. What another makes may be work whose ID
  // was lost.
  return StringSwitch<StringRef>(Pass.Name)
      .Cases({"IndVarSimplifyPass", "Loop Strength Reduction"}, "induction")
      .Cases({"LoopVectorizePass", "SLPVectorizerPass"}, "vectorization")
      .Cases({"LoopUnrollPass", "LoopFullUnrollPass"}, "unrolling")
      .Case("Constant Hoisting", "constant")
      .Case("Insert stack protectors", "stack-protector")
      .Default(Pass.Known.AddsCode ? "inserted" : "unknown");
}

void AddedCode::explainMade() {
  for (Value *V : Made) {
    auto *I = cast_or_null<Instruction>(V);
    bool HasID = I && IDs && I->hasMetadata(IDs->ID);
    if (HasID)
      I->setMetadata(Reasons, nullptr);
    if (!I || HasID || I->hasMetadata(Reasons) || I->isDebugOrPseudoInst())
      continue;
    StringRef Reason = reasonOf(*I, Running.back());
    LLVMContext &Ctx = I->getContext();
    SmallVector<Metadata *, 2> Operands = {MDString::get(Ctx, Reason)};
    if (Reason == "unknown" || Reason == "inserted")
      Operands.push_back(MDString::get(Ctx, Running.back().Name));
    I->setMetadata(Reasons, MDNode::get(Ctx, Operands));
  }
  Made.clear();
}

void AddedCode::beginPass(const PassRun &Pass) {
  explainMade();
  Running.push_back(Pass);
}

void AddedCode::endPass(const PassRun &, bool) {
  explainMade();
  Running.pop_back();
}

void AddedCode::created(const Instruction &I) {
  if (!Running.empty() && (IDs || Running.back().Known.AddsCode))
    Made.emplace_back(const_cast<Instruction *>(&I));
}
