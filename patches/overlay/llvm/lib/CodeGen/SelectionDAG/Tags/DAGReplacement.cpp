//===- DAGReplacement.cpp - Tags in a replacement -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which nodes get the tags when one node is replaced or changed.
///
//===----------------------------------------------------------------------===//

#include "DAGTagTracker.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/TagAudit.h"

using namespace llvm;
using namespace llvm::carry;

/// Whether \p N is among the nearest nodes that \p User depends on.
static bool feeds(const SDNode *N, const SDNode *User) {
  constexpr size_t MostNodes = 64;
  SmallSetVector<const SDNode *, 16> Cone;
  Cone.insert(User);
  for (size_t Next = 0; Next != Cone.size() && Next != MostNodes; ++Next)
    for (const SDValue &Operand : Cone[Next]->op_values()) {
      if (Operand.getValueType() == MVT::Other)
        continue;
      if (Operand.getNode() == N)
        return true;
      Cone.insert(Operand.getNode());
    }
  return false;
}

/// The requested nodes that compute \p Tops, oldest first.
SmallVector<SDNode *, 8> DAGTagTracker::resultsBehind(ArrayRef<SDValue> Tops,
                                                      SDNode *From) const {
  const Scope &S = Scopes.back();
  SmallVector<SDNode *, 8> Results;
  if (S.Requests.empty())
    return Results;
  SmallPtrSet<SDNode *, 8> Seen = {From};
  auto Visit = [&](SDNode *N) {
    auto It = S.Requests.find(N);
    if (It == S.Requests.end() || !Seen.insert(N).second)
      return;
    // An input of the old node does none of its work, even if the rewrite asked
    // for it again or rewrote it first.
    if (!((It->second.IsFound || It->second.IsClaimed) && feeds(N, From)))
      Results.push_back(N);
  };
  for (SDValue Top : Tops)
    Visit(Top.getNode());
  for (size_t Next = 0; Next != Results.size(); ++Next)
    for (const SDValue &Operand : Results[Next]->op_values())
      Visit(Operand.getNode());
  sortByAge(Results);
  return Results;
}

void DAGTagTracker::addResults(Folding &Fold,
                               ArrayRef<SDNode *> Results) const {
  for (SDNode *N : Results) {
    Fold.addResult(N, Graph.memoryUseOf(N), Graph.inputsOf(N));
    // A wide access takes over its neighbours, which only share its base.
    auto *Access = dyn_cast<MemSDNode>(N);
    if (!Access || Access->getNumOperands() < 2)
      continue;
    SDNode *Address = Access->getBasePtr().getNode();
    for (SDNode *Base = Address;
         (Base->getOpcode() == ISD::ADD || Base->getOpcode() == ISD::OR) &&
         isa<ConstantSDNode>(Base->getOperand(1));) {
      Base = Base->getOperand(0).getNode();
      Fold.addBase(Base, Address);
    }
  }
}

/// The earlier stores that the wider store \p To leaves out of the chain.
static SmallVector<SDNode *, 8> bypassedStores(SDNode *From, SDNode *To) {
  auto *Old = dyn_cast<StoreSDNode>(From), *New = dyn_cast<StoreSDNode>(To);
  if (!Old || !New ||
      !TypeSize::isKnownGT(New->getMemoryVT().getSizeInBits(),
                           Old->getMemoryVT().getSizeInBits()))
    return {};
  constexpr size_t MostStores = 64;
  SmallVector<SDNode *, 8> Bypassed;
  for (SDValue Chain = Old->getChain(); Chain != New->getChain();
       Chain = Chain->getOperand(0)) {
    if (!isa<StoreSDNode>(Chain) || Bypassed.size() == MostStores)
      return {};
    Bypassed.push_back(Chain.getNode());
  }
  return Bypassed;
}

void DAGTagTracker::replacing(SDNode *From, SDNode *To, bool IsOnlyChain) {
  Scope &S = Scopes.back();
  if (From == Merging || !To || From == To || !DAGGraph::isCarrier(From))
    return;
  S.HasReplaced = true;
  // A node that is replaced before it has any tags leaves its heirs waiting
  // too.
  if (awaitsTags(From))
    return;

  TagSet Tags = From->getTags();
  unsigned Memory = Graph.memoryUseOf(From);
  SmallVector<SDNode *, 8> Results = resultsBehind(SDValue(To, 0), From);
  if (IsOnlyChain) {
    for (SDNode *N : Results)
      if (Graph.memoryUseOf(N) & Memory) {
        give(N, Tags);
        passed(From);
      }
    return;
  }

  if (none_of(Results, DAGGraph::isCarrier)) {
    // A combine may let its root do the work of an equal node too.
    if (To == S.Root && !DAGGraph::hasChain(From) && DAGGraph::isCarrier(To) &&
        !feeds(To, From)) {
      To->mergeTags(*From);
      return passed(From);
    }
    return note(Tags, Fate::FoldedAway);
  }

  Folding Fold(Graph, /*FoldsFixed=*/S.Stage == DAGStage::Select ||
                          S.Stage == DAGStage::Other);
  addResults(Fold, Results);
  // The type legalizer reads each operand's pieces, which have its tags.
  if (S.Stage != DAGStage::LegalizeTypes &&
      S.Stage != DAGStage::LegalizeVectors) {
    for (SDNode *Input : Graph.inputsOf(From))
      Fold.search(Input);
    for (SDNode *Store : bypassedStores(From, To))
      Fold.search(Store);
  }
  for (const Folding::Result &R : Fold.results()) {
    bool IsOwnAccess = R.IsOtherAccess && R.N != To && !(R.Memory & Memory) &&
                       (Memory || S.Stage != DAGStage::Select);
    give(R.N, IsOwnAccess ? R.Parts : Tags.fusedWith(R.Parts));
  }
  passed(From);
}

void DAGTagTracker::morphing(SDNode *N, unsigned Opcode,
                             ArrayRef<SDValue> Operands) {
  DAGStage Stage = Scopes.back().Stage;
  if (Stage != DAGStage::Combine && Stage != DAGStage::Legalize &&
      Stage != DAGStage::Select)
    return;
  SmallVector<SDNode *, 4> Inputs = DAGGraph::inputsIn(Operands);
  if (!DAGGraph::isCarrier(N) || Inputs == Graph.inputsOf(N))
    return;
  SmallVector<SDValue, 4> NewOperands;
  copy_if(Operands, std::back_inserter(NewOperands), [&](SDValue Operand) {
    return !is_contained(N->op_values(), Operand);
  });

  Folding Fold(Graph, /*FoldsFixed=*/Stage == DAGStage::Select);
  addResults(Fold, resultsBehind(NewOperands, N));
  Fold.addResult(N, Graph.memoryUseOf(N, Opcode), Inputs);
  for (SDNode *Input : Graph.inputsOf(N))
    Fold.search(Input);
  TagSet Tags = N->getTags();
  for (const Folding::Result &R : Fold.results().drop_back())
    give(R.N, R.IsOtherAccess ? R.Parts : Tags.fusedWith(R.Parts));
  N->addTags(Fold.results().back().Parts);
}
