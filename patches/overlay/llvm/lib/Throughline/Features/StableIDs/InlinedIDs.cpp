//===- InlinedIDs.cpp - The chain of inlined calls ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InlinedIDs.h"
#include "Core/Propagation/IR/TrackedRun.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StableIDs.h"

using namespace llvm;
using namespace llvm::carry;

/// Past this, an instruction gets the call's IDs with no links to them.
static constexpr size_t MostNewLinks = 256;

void InlinedIDs::addKind(Module &M) {
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  const KindInfo *IDs = Kinds->find(StableIDKind);
  // A call's own links pass to the body with its IDs.
  if (IDs && IDs->CoversInlined && !Kinds->find(Kind))
    addCarriedKind(M, Kind, {/*IsClaim=*/false, /*CoversInlined=*/true});
}

/// The IDs of \p I that are not operand \p Side of one of its links.
static SmallVector<uint64_t, 2> endsOfChains(const Instruction &I,
                                             unsigned Side) {
  SmallDenseSet<const Metadata *, 8> Linked;
  if (MDNode *Links = I.getMetadata(InlinedIDs::Kind))
    forEachMember(Links, [&](MDNode *Link, MDNode *) {
      if (Link->getNumOperands() == 2)
        Linked.insert(Link->getOperand(Side));
    });
  SmallVector<uint64_t, 2> IDs = getStableIDs(I);
  erase_if(IDs, [&](uint64_t ID) {
    return Linked.contains(getStableIDNode(I.getContext(), ID)->getOperand(0));
  });
  return IDs;
}

void InlinedIDs::inlining(const Instruction &Call, Instruction &I) {
  LLVMContext &Ctx = I.getContext();
  SmallVector<uint64_t, 2> Inner = endsOfChains(I, 0);
  SmallVector<uint64_t, 2> Outer = endsOfChains(Call, 1);
  if (Inner.size() * Outer.size() > MostNewLinks)
    return;
  for (uint64_t ID : Inner)
    for (uint64_t CallID : Outer)
      TrackedRun::get(Ctx)->Tracker.attach(
          I, Ctx.getMDKindID(Kind),
          MDNode::get(Ctx, {getStableIDNode(Ctx, ID)->getOperand(0),
                            getStableIDNode(Ctx, CallID)->getOperand(0)}));
}
