//===- BareAccessCheck.cpp - Accesses that lack a tag ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BareAccessCheck.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using namespace llvm::carry;

bool BareAccessCheck::isBare(const Instruction &I) const {
  return roleOf(I) == Role::Access && !isHint(I) && !hasPlainTags(I, Kinds);
}

void BareAccessCheck::record(const Function &F) {
  Known.insert(&F);
  if (TheAudit.IsFullyTagged)
    return;
  auto Code = instructions(F);
  if (none_of(Code, [&](const Instruction &I) { return isBare(I); }) &&
      any_of(Code,
             [&](const Instruction &I) { return hasPlainTags(I, Kinds); }))
    Covered.insert(&F);
}

void BareAccessCheck::mayHaveHeirs(const Instruction &I) {
  HasUntaggedSource |=
      !isa<BranchInst, ReturnInst, PHINode>(I) && !hasPlainTags(I, Kinds);
}

void BareAccessCheck::conclude(ArrayRef<Function *> Functions,
                               bool IsWholeModule, StringRef Pass) {
  bool WasFullyTagged = TheAudit.IsFullyTagged;
  for (const Function *F : Functions) {
    bool IsAdded = AddsCode && !Known.contains(F);
    if (!WasFullyTagged && !IsAdded &&
        (HasUntaggedSource || !Covered.contains(F)))
      continue;
    ModuleSlotTracker MST(F->getParent(), false);
    for (const Instruction &I : instructions(F))
      if (isBare(I)) {
        std::string Text;
        raw_string_ostream OS(Text);
        I.print(OS, MST);
        TheAudit.addBare({StringRef(Text).trim().str(), F->getName().str(),
                          Pass.str(), AddsCode || Added.contains(&I)});
        TheAudit.IsFullyTagged = false;
      }
  }
  if (IsWholeModule && !WasFullyTagged && !Functions.empty())
    TheAudit.IsFullyTagged = all_of(Functions, [&](const Function *F) {
      return all_of(instructions(F), [&](const Instruction &I) {
        return hasPlainTags(I, Kinds);
      });
    });
  Covered.clear();
  Known.clear();
  // What a pass adds as it is initialized awaits its function's first pass.
  Added.remove_if([&](const Instruction *I) {
    return IsWholeModule || !I->getParent() ||
           is_contained(Functions, I->getFunction());
  });
  HasUntaggedSource = AddsCode = false;
}
