//===- UntrackedPass.cpp - Passes that no tracker sees --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/UntrackedPass.h"
#include "ReportedPasses.h"
#include "TrackedRun.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

struct UntrackedPass::Notes {
  Notes(PassExtent Extent, std::shared_ptr<const KindTable> Kinds)
      : Extent(std::move(Extent)), Kinds(std::move(Kinds)) {}

  PassExtent Extent;
  std::shared_ptr<const KindTable> Kinds;
  std::optional<NameKeeper> Names;
  /// Empty if there was no tag, so that a pass can attach the first ones.
  DenseMap<const Function *, hash_code> Code;
  bool HadClaims = false;
};

unsigned &carry::numReportedPasses() {
  static thread_local unsigned Count = 0;
  return Count;
}

/// Once is enough for a context whose handler goes on after an error.
static void refuse(const Function &F) {
  struct Refusal {
    bool IsGiven = false;
  };
  LLVMContext &Ctx = F.getContext();
  if (!numReportedPasses() &&
      !std::exchange(Context::get(Ctx).stateOf<Refusal>().IsGiven, true))
    Ctx.emitError(
        "a pass changed '" + F.getName() +
        "' in a pipeline that does not track tags: register no "
        "PassInstrumentationAnalysis yourself, but let a PassBuilder register "
        "the analyses, and give that your PassInstrumentationCallbacks");
}

static hash_code codeOf(const Function &F) {
  hash_code Hash(0);
  for (const Instruction &I : instructions(F))
    Hash = hash_combine(Hash, &I, I.getParent(), I.getOpcode(), I.getType(),
                        isa<CmpInst>(I) ? cast<CmpInst>(I).getPredicate() : 0,
                        hash_combine_range(I.operand_values()));
  return Hash;
}

UntrackedPass::UntrackedPass(Function &F, Hook H) {
  if (Module *M = F.getParent())
    begin(*M, &F, H);
}

void UntrackedPass::begin(Module &M, Function *Only, Hook H) {
  if (TrackedRun::get(M.getContext()))
    return;
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  if (Kinds->empty() || !H)
    return;
  Before =
      std::make_shared<Notes>(Only ? PassExtent(*Only) : PassExtent(M), Kinds);
  if (!Only)
    Before->Names.emplace(M);
  // Inside a pass that is reported, a change is no error.
  if (numReportedPasses() && !Kinds->hasClaims())
    return;
  SmallVector<Function *, 1> Functions = Before->Extent.definitions();
  bool HasTags = false;
  for (const Function *F : Functions)
    for (const Instruction &I : instructions(F))
      for (auto [Kind, Node] : Kinds->custom().attachedTo(I)) {
        HasTags = true;
        Before->HadClaims |= Kind->IsClaim;
      }
  if (HasTags)
    for (const Function *F : Functions)
      Before->Code[F] = codeOf(*F);
}

void UntrackedPass::end() {
  if (Before->Code.empty())
    return;
  for (Function *F : Before->Extent.definitions()) {
    if (auto Old = Before->Code.find(F);
        Old != Before->Code.end() && Old->second == codeOf(*F))
      continue;
    refuse(*F);
    if (!Before->HadClaims)
      continue;
    Audit *TheAudit = Audit::get(F->getContext());
    for (Instruction &I : instructions(F))
      for (auto [Kind, Node] : Before->Kinds->custom().attachedTo(I)) {
        if (!Kind->IsClaim || roleOf(I) != Role::Access)
          continue;
        I.setMetadata(Kind->ID, nullptr);
        if (TheAudit)
          TheAudit->addGone({Kind->Name, Node}, I.getOpcodeName(), F,
                            F->getName(), "a pass that is not tracked",
                            "the claim is dropped: its function was changed");
      }
  }
}
