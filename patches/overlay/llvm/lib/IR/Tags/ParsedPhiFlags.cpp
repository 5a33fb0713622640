//===- ParsedPhiFlags.cpp - A tagged phi's fast-math flags ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/ParsedPhiFlags.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/TagStorage.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

void carry::holdPhiFlags(Instruction &Phi, FastMathFlags Flags) {
  if (Flags.any() && isa<FPMathOperator>(Phi))
    Context::get(Phi.getContext()).HeldPhiFlags.push_back({&Phi, Flags});
}

void carry::restorePhiFlags(Module &M) {
  Context *C = Context::getIfExists(M.getContext());
  if (!C || C->HeldPhiFlags.empty())
    return;
  // The tool reports a malformed list, with the name of its input.
  consumeError(chooseKinds(M));
  CarriedKinds Kinds = getCarriedKinds(M);
  auto IsTag = [&](const std::pair<unsigned, MDNode *> &Attached) {
    return any_of(Kinds, [&](const CarriedKind &Kind) {
      return Kind.ID == Attached.first && !Kind.isBuiltIn();
    });
  };
  for (auto &[Held, Flags] : std::exchange(C->HeldPhiFlags, {})) {
    auto *Phi = cast_or_null<Instruction>(Held);
    if (!Phi)
      continue;
    SmallVector<std::pair<unsigned, MDNode *>, 2> Attachments;
    Phi->getAllMetadata(Attachments);
    if (all_of(Attachments, IsTag))
      Phi->setFastMathFlags(Flags);
  }
}
