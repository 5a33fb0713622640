//===- ParsedPhiFlags.cpp - A tagged phi's fast-math flags ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/ParsedPhiFlags.h"
#include "Context.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

namespace {
/// Empty unless textual IR is being parsed.
struct HeldFlags : std::vector<std::pair<WeakVH, FastMathFlags>> {};
} // namespace

void carry::holdPhiFlags(Instruction &Phi, FastMathFlags Flags) {
  if (Flags.any() && isa<FPMathOperator>(Phi))
    Context::get(Phi.getContext())
        .stateOf<HeldFlags>()
        .push_back({&Phi, Flags});
}

void carry::restorePhiFlags(Module &M) {
  Context *C = Context::getIfExists(M.getContext());
  if (!C || C->stateOf<HeldFlags>().empty())
    return;
  // The tool reports a malformed list, with the name of its input.
  consumeError(chooseKinds(M));
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  auto IsTag = [&](const std::pair<unsigned, MDNode *> &Attached) {
    return Kinds->custom().find(Attached.first);
  };
  for (auto &[Held, Flags] : std::exchange(C->stateOf<HeldFlags>(), {})) {
    auto *Phi = cast_or_null<Instruction>(Held);
    if (!Phi)
      continue;
    SmallVector<std::pair<unsigned, MDNode *>, 2> Attachments;
    Phi->getAllMetadata(Attachments);
    if (all_of(Attachments, IsTag))
      Phi->setFastMathFlags(Flags);
  }
}
