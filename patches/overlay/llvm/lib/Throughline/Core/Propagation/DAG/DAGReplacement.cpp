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

#include "Core/Audit/TagAudit.h"
#include "DAGTagTracker.h"
#include "llvm/ADT/SetVector.h"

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
                                                      SDNode *From) {
  SmallVector<SDNode *, 8> Results;
  if (ownRequests().empty())
    return Results;
  SmallVector<const Request *, 8> Found;
  SmallPtrSet<SDNode *, 8> Seen;
  auto Visit = [&](SDNode *N) {
    const Request *R = requestFor(N);
    if (!R || N == From || !Seen.insert(N).second)
      return;
    // An input of the old node does none of its work, even if the rewrite asked
    // for it again or rewrote it first.
    if (!((R->IsFound || R->HasInherited) && feeds(N, From)))
      Found.push_back(R);
  };
  for (SDValue Top : Tops)
    Visit(Top.getNode());
  for (size_t Next = 0; Next != Found.size(); ++Next)
    for (const SDValue &Operand : Found[Next]->N->op_values())
      Visit(Operand.getNode());
  if (Found.size() > 1)
    sort(Found);
  for (const Request *R : Found)
    Results.push_back(R->N);
  return Results;
}

/// True proves that a search for folded parts from \p OldInput would find none.
bool DAGTagTracker::isStillRead(SDNode *OldInput,
                                ArrayRef<SDNode *> Results) const {
  if (Graph.isFixed(OldInput))
    return true;
  constexpr size_t MostResults = 8;
  for (SDNode *N : reverse(Results.take_back(MostResults)))
    for (const SDValue &Operand : N->op_values())
      if (Operand.getNode() == OldInput && Operand.getValueType() != MVT::Other)
        return true;
  return false;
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
         (Base->isAnyAdd() || Base->getOpcode() == ISD::OR) &&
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

  passed(From);
  SmallVector<SDNode *, 4> OldInputs;
  // The type legalizer reads each operand's pieces, which have its tags.
  if (S.Stage != DAGStage::LegalizeTypes &&
      S.Stage != DAGStage::LegalizeVectors) {
    for (SDValue Input : From->op_values())
      if (Input.getValueType() != MVT::Other &&
          !isStillRead(Input.getNode(), Results))
        OldInputs.push_back(Input.getNode());
    append_range(OldInputs, bypassedStores(From, To));
  }
  if (OldInputs.empty()) {
    for (SDNode *N : Results)
      give(N, Tags);
    return;
  }

  Folding Fold(Graph, /*FoldsFixed=*/S.Stage == DAGStage::Select ||
                          S.Stage == DAGStage::Other);
  addResults(Fold, Results);
  for (SDNode *Input : OldInputs)
    Fold.search(Input);
  for (const Folding::Result &R : Fold.results()) {
    bool IsOwnAccess = R.IsOtherAccess && R.N != To && !(R.Memory & Memory) &&
                       (Memory || S.Stage != DAGStage::Select);
    give(R.N, IsOwnAccess ? R.Parts : Tags.fusedWith(R.Parts));
  }
}

void DAGTagTracker::morphing(SDNode *N, unsigned Opcode,
                             ArrayRef<SDValue> Operands) {
  DAGStage Stage = Scopes.back().Stage;
  if (Stage != DAGStage::Combine && Stage != DAGStage::Legalize &&
      Stage != DAGStage::Select)
    return;
  if (!DAGGraph::isCarrier(N))
    return;
  // With no node asked for, only a vanished input could move tags.
  auto Stays = [&](const SDValue &Old) {
    return Graph.isFixed(Old.getNode()) || is_contained(Operands, Old);
  };
  if (ownRequests().empty() && all_of(N->ops(), Stays))
    return;
  SmallVector<SDNode *, 4> Inputs = DAGGraph::inputsIn(Operands);
  SmallVector<SDNode *, 4> OldInputs = Graph.inputsOf(N);
  if (Inputs == OldInputs)
    return;
  SmallVector<SDValue, 8> NewOperands;
  for (SDValue Operand : Operands)
    if (requestFor(Operand.getNode()) && !is_contained(N->op_values(), Operand))
      NewOperands.push_back(Operand);
  SmallVector<SDNode *, 8> Results = resultsBehind(NewOperands, N);
  erase_if(OldInputs, [&](SDNode *Input) {
    return isStillRead(Input, Results) || is_contained(Inputs, Input);
  });
  TagSet Tags = N->getTags();
  if (OldInputs.empty()) {
    for (SDNode *Result : Results)
      give(Result, Tags);
    return;
  }

  Folding Fold(Graph, /*FoldsFixed=*/Stage == DAGStage::Select);
  addResults(Fold, Results);
  Fold.addResult(N, Graph.memoryUseOf(N, Opcode), Inputs);
  for (SDNode *Input : OldInputs)
    Fold.search(Input);
  for (const Folding::Result &R : Fold.results().drop_back())
    give(R.N, R.IsOtherAccess ? R.Parts : Tags.fusedWith(R.Parts));
  N->Tags.set(N->getTags().fusedWith(Fold.results().back().Parts));
}
