//===- DAGTagTracker.cpp - Tags in the DAG --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scopes, and the record of the nodes that each asked for.
///
//===----------------------------------------------------------------------===//

#include "DAGTagTracker.h"
#include "Core/Audit/TagAudit.h"
#include "Core/Propagation/Machine/MachineTagTracker.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace llvm::carry;

#define DEBUG_TYPE "carry-dag"

STATISTIC(NumGifts, "Number of times that a requested node inherited");
STATISTIC(NumMerges, "Number of nodes that became equal to another");

static MachineReasons *reasonsOf(SelectionDAG &DAG) {
  auto &Reasons = DAG.getMachineFunction().getTagTracker()->Reasons;
  return Reasons ? &*Reasons : nullptr;
}

/// Why a node that carries no instruction's tags may need code.
static StringRef reasonOf(const SDNode *N) {
  switch (N->getOpcode()) {
  case ISD::FrameIndex:
    return "address";
  case ISD::CopyFromReg:
  case ISD::CopyToReg:
  case ISD::AssertSext:
  case ISD::AssertZext:
    return "copy";
  case ISD::TokenFactor:
  case ISD::MERGE_VALUES:
    return "";
  default:
    return "constant";
  }
}

DAGTagTracker::DAGTagTracker(SelectionDAG &DAG)
    : DAG(DAG), IsAudited(Audit::get(*DAG.getContext())),
      Reasons(reasonsOf(DAG)),
      MaySleep(!IsAudited && !Reasons &&
               !carriesClaims(*DAG.getMachineFunction().getTagTracker())),
      Graph{DAG, IsAudited ? &Passed : nullptr} {
  Scopes.push_back({DAGStage::Other, nullptr, TagSet(), 0});
}

void DAGTagTracker::start(SelectionDAG &DAG) {
  DAG.OwnedTagTracker = DAG.getMachineFunction().getTagTracker()
                            ? std::make_shared<DAGTagTracker>(DAG)
                            : nullptr;
  DAGTagTracker *Tracker = DAG.OwnedTagTracker.get();
  DAG.TagTracker = Tracker && !Tracker->MaySleep ? Tracker : nullptr;
  if (Context *C = Context::getIfExists(*DAG.getContext()))
    C->DAGTracker = Tracker;
}

void DAGTagTracker::sleep() {
  assert(Scopes.size() == 1 && "The DAG is cleared inside a scope");
  dropOwnRequests();
  Merging = nullptr;
  if (MaySleep)
    DAG.TagTracker = nullptr;
}

static StringRef nameOf(DAGStage Stage) {
  switch (Stage) {
  case DAGStage::Other:
    return "between stages";
  case DAGStage::SharedValues:
  case DAGStage::Build:
    return "building the DAG";
  case DAGStage::Combine:
    return "combining";
  case DAGStage::LegalizeTypes:
    return "legalizing the types of";
  case DAGStage::LegalizeVectors:
    return "legalizing the vector";
  case DAGStage::Legalize:
    return "legalizing";
  case DAGStage::Select:
    return "selecting";
  }
  llvm_unreachable("Unknown stage");
}

/// For the `all` policy, which drops tags with no tracker in sight.
void DAGTagTracker::announcePlace() const {
  Audit::get(*DAG.getContext())->Place = Places.empty() ? "" : Places.back();
}

void DAGTagTracker::note(TagSet Tags, Fate F) const {
  if (IsAudited)
    carry::note(Tags, F,
                Places.empty() ? nameOf(DAGStage::Other) : Places.back());
}

void DAGTagTracker::passed(const SDNode *N) {
  if (IsAudited)
    Passed.insert(N);
}

/// A node has room for only the low bits of its request's index.
DAGTagTracker::Request *DAGTagTracker::requestFor(const SDNode *N,
                                                  unsigned First) {
  Request *Latest = nullptr;
  for (size_t Index = N->Tags.getState(); Index < Requests.size();
       Index += 1 << 16)
    if (Index >= First && Requests[Index].N == N)
      Latest = &Requests[Index];
  return Latest;
}

void DAGTagTracker::dropOwnRequests() {
  for (const Request &R : ownRequests())
    if (R.N)
      R.N->Tags.setState(R.Outer);
  Requests.truncate(Scopes.back().FirstRequest);
}

void DAGTagTracker::request(SDNode *N, bool IsFound) {
  Scope &S = Scopes.back();
  if (S.Stage == DAGStage::SharedValues || Graph.isLiteral(N))
    return;
  // With no scope to say so, a rewrite ends with a replacement.
  if (S.Stage == DAGStage::Other && std::exchange(S.HasReplaced, false))
    dropOwnRequests();
  if (requestFor(N))
    return;
  Requests.push_back({N, N->Tags.getState(), IsFound});
  N->Tags.setState(Requests.size() - 1);
}

void DAGTagTracker::created(SDNode *N) {
  if (Reasons && DAGGraph::isCarrier(N)) {
    if (Reasons->Current.getStorage())
      N->Tags.set(Reasons->Current);
    else if (Scopes.back().Stage == DAGStage::SharedValues)
      N->Tags.set(Reasons->setOf("copy"));
  }
  if (N->getNumOperands() || DAGGraph::isCarrier(N))
    request(N, /*IsFound=*/false);
}

void DAGTagTracker::found(SDNode *N) {
  // What a failed attempt left behind is as good as new.
  bool IsLeftOver = N->use_empty() && !standsForCode(N->getTags()) &&
                    Scopes.back().Stage > DAGStage::Build &&
                    Scopes.back().Stage != DAGStage::LegalizeTypes;
  if (N != Scopes.back().Root &&
      (N->getNumOperands() || DAGGraph::isCarrier(N)))
    request(N, !IsLeftOver);
}

void DAGTagTracker::deleting(SDNode *N) {
  while (Request *R = requestFor(N, 0)) {
    R->N = nullptr;
    N->Tags.setState(R->Outer);
  }
  for (Scope &S : Scopes)
    if (S.Root == N) {
      S.Tags = N->getTags();
      S.Root = nullptr;
    }
  if (N == Merging)
    Merging = nullptr;
  if (IsAudited && !Passed.erase(N))
    note(N->getTags(), Fate::Dead);
}

bool DAGTagTracker::awaitsTags(SDNode *N) {
  const Request *R = requestFor(N);
  return R && !R->IsFound && !R->HasInherited;
}

void DAGTagTracker::merging(SDNode *N, SDNode *Existing) {
  assert(N != Existing && "A node cannot merge with itself");
  ++NumMerges;
  Merging = N;
  passed(N);
  if (awaitsTags(N)) {
    request(Existing, /*IsFound=*/true);
  } else if (awaitsTags(Existing)) {
    Existing->Tags.set(N->getTags());
    requestFor(Existing)->IsFound = true;
  } else {
    Existing->mergeTags(*N);
  }
}

void DAGTagTracker::give(SDNode *N, TagSet Tags) {
  if (!DAGGraph::isCarrier(N))
    return;
  if (votes(Tags) && !DAGGraph::hasChain(N))
    Tags = abstaining(Tags);
  assert(requestFor(N) && "Only a node that the rewrite asked for inherits");
  ++NumGifts;
  Request &R = *requestFor(N);
  N->Tags.set(std::exchange(R.IsFound, false) ? N->getTags().mergedWith(Tags)
                                              : N->getTags().fusedWith(Tags));
  R.HasInherited = true;
  LLVM_DEBUG(dbgs() << "carry: " << N->getOperationName(&DAG) << " has "
                    << N->getTags().tags().size() << " tags\n");
}

void DAGTagTracker::beginDeferredScope() {
  auto [Stage, Root] = *std::exchange(Deferred, std::nullopt);
  beginScope(Stage, Root, TagSet());
}

void DAGTagTracker::beginScope(DAGStage Stage, SDNode *Root, TagSet Tags) {
  inScope();
  if (!Requests.empty() && Scopes.size() == 1)
    dropOwnRequests();
  Scopes.push_back({Stage, Root, Tags, unsigned(Requests.size())});
  if (Reasons && Root && !Root->getTags().getStorage() &&
      !DAGGraph::isCarrier(Root))
    if (StringRef Reason = reasonOf(Root); !Reason.empty())
      Root->Tags.set(Reasons->setOf(Reason));
  if (Stage == DAGStage::Legalize && DAG.getRoot())
    Scopes.back().ExitTags = DAG.getRoot()->getTags();
  if (LLVM_UNLIKELY(IsAudited))
    enterPlace(Stage, Root);
}

void DAGTagTracker::enterPlace(DAGStage Stage, const SDNode *Root) {
  Places.push_back(nameOf(Stage).str() +
                   (Root ? " " + Root->getOperationName(&DAG) : ""));
  announcePlace();
}

void DAGTagTracker::endScope(ArrayRef<SDNode *> Operands) {
  assert(Scopes.size() > 1 && !Deferred && "Scopes must nest");
  const Scope &S = Scopes.back();
  if (S.Stage == DAGStage::Build)
    endBuild(Operands);
  else if (S.FirstRequest != Requests.size())
    endRewrite();
  Scopes.pop_back();
  if (LLVM_UNLIKELY(IsAudited)) {
    Places.pop_back();
    announcePlace();
  }
}

void DAGTagTracker::endBuild(ArrayRef<SDNode *> Operands) {
  TagSet Tags = Scopes.back().Tags;
  SmallVector<SDNode *, 8> Results;
  bool HasCarrier = false, HasChain = false;
  for (const Request &R : ownRequests())
    if (R.N) {
      Results.push_back(R.N);
      HasCarrier = HasCarrier || DAGGraph::isCarrier(R.N);
      HasChain = HasChain || DAGGraph::hasChain(R.N);
    }
  // A call such as one of `fabs` may be built as plain arithmetic.
  if (HasCarrier && !HasChain)
    Tags = recast(Tags, Role::Computation);

  if (!HasCarrier) {
    note(Tags, Fate::FoldedAway);
  } else if (all_of(Operands,
                    [&](SDNode *N) { return isStillRead(N, Results); })) {
    for (SDNode *N : Results)
      give(N, Tags);
  } else {
    Folding Fold(Graph, /*FoldsFixed=*/false);
    addResults(Fold, Results);
    for (SDNode *Operand : Operands)
      Fold.search(Operand);
    for (const Folding::Result &R : Fold.results())
      give(R.N, Tags.fusedWith(R.Parts));
  }
  dropOwnRequests();
}

/// Gives the root's tags to the nodes that no replacement led to.
void DAGTagTracker::endRewrite() {
  Scope &S = Scopes.back();
  TagSet Tags = S.Root ? S.Root->getTags() : S.Tags;
  // The type legalizer keeps its results in tables, with no use yet.
  bool TakesAll = S.Stage == DAGStage::LegalizeTypes;
  SDNode *Exit = DAG.getRoot().getNode();
  for (const Request &R : ownRequests()) {
    if (!R.N || R.HasInherited)
      continue;
    bool IsResult =
        TakesAll || (!R.IsFound && (!R.N->use_empty() || R.N == Exit));
    if (!IsResult || !DAGGraph::isCarrier(R.N))
      continue;
    give(R.N, Tags);
    if (TakesAll && S.Root)
      passed(S.Root);
  }
  if (S.ExitTags.getStorage() && Exit && requestFor(Exit))
    give(Exit, abstaining(S.ExitTags));
  dropOwnRequests();
}
