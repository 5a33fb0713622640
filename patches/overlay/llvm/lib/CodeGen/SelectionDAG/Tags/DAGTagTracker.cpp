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
#include "llvm/IR/TagAudit.h"

using namespace llvm;
using namespace llvm::carry;

static bool isAudited(const SelectionDAG &DAG) {
  return Context::get(*DAG.getContext()).getAudit();
}

DAGTagTracker::DAGTagTracker(SelectionDAG &DAG)
    : DAG(DAG), IsAudited(isAudited(DAG)),
      Graph{DAG, IsAudited ? &Passed : nullptr} {
  Scopes.push_back({DAGStage::Other, nullptr, TagSet()});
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

std::string DAGTagTracker::place() const {
  return (nameOf(Scopes.back().Stage) + Scopes.back().RootName).str();
}

/// For the `all` policy, which drops tags with no tracker in sight.
void DAGTagTracker::announcePlace() const {
  if (IsAudited)
    Context::get(*DAG.getContext()).getAudit()->Place =
        Scopes.size() == 1 ? "" : place();
}

void DAGTagTracker::note(TagSet Tags, Fate F) const {
  if (IsAudited)
    carry::note(Tags, F, place());
}

void DAGTagTracker::passed(const SDNode *N) {
  if (IsAudited)
    Passed.insert(N);
}

void DAGTagTracker::request(SDNode *N, bool IsFound) {
  Scope &S = Scopes.back();
  if (S.Stage == DAGStage::SharedValues || Graph.isLiteral(N))
    return;
  // With no scope to say so, a rewrite ends with a replacement.
  if (S.Stage == DAGStage::Other && std::exchange(S.HasReplaced, false))
    S.Requests.clear();
  S.Requests.try_emplace(N, Request{NextAge++, IsFound});
}

void DAGTagTracker::created(SDNode *N) {
  if (N->getNumOperands() || DAGGraph::isCarrier(N))
    request(N, /*IsFound=*/false);
}

void DAGTagTracker::found(SDNode *N) {
  // What a failed attempt left behind is as good as new.
  bool IsLeftOver = N->use_empty() && !N->getTags().getStorage() &&
                    Scopes.back().Stage > DAGStage::Build &&
                    Scopes.back().Stage != DAGStage::LegalizeTypes;
  if (N != Scopes.back().Root &&
      (N->getNumOperands() || DAGGraph::isCarrier(N)))
    request(N, !IsLeftOver);
}

void DAGTagTracker::deleting(SDNode *N) {
  for (Scope &S : Scopes) {
    S.Requests.erase(N);
    if (S.Root == N) {
      S.Tags = N->getTags();
      S.Root = nullptr;
    }
  }
  if (N == Merging)
    Merging = nullptr;
  if (IsAudited && !Passed.erase(N))
    note(N->getTags(), Fate::Dead);
}

bool DAGTagTracker::awaitsTags(SDNode *N) const {
  const auto &Requests = Scopes.back().Requests;
  auto It = Requests.find(N);
  return It != Requests.end() && !It->second.IsFound && !It->second.IsClaimed;
}

void DAGTagTracker::merging(SDNode *N, SDNode *Existing) {
  Merging = N;
  passed(N);
  if (awaitsTags(N)) {
    request(Existing, /*IsFound=*/true);
  } else if (awaitsTags(Existing)) {
    Existing->setTags(N->getTags());
    Scopes.back().Requests.find(Existing)->second.IsFound = true;
  } else {
    Existing->mergeTags(*N);
  }
}

void DAGTagTracker::give(SDNode *N, TagSet Tags) {
  if (!DAGGraph::isCarrier(N))
    return;
  if (!DAGGraph::hasChain(N))
    Tags = abstaining(Tags);
  Request &R = Scopes.back().Requests.find(N)->second;
  N->setTags(std::exchange(R.IsFound, false) ? N->getTags().mergedWith(Tags)
                                             : N->getTags().fusedWith(Tags));
  R.IsClaimed = true;
}

void DAGTagTracker::sortByAge(SmallVectorImpl<SDNode *> &Nodes) const {
  const auto &Requests = Scopes.back().Requests;
  sort(Nodes, [&](SDNode *A, SDNode *B) {
    return Requests.find(A)->second.Age < Requests.find(B)->second.Age;
  });
}

void DAGTagTracker::beginScope(DAGStage Stage, SDNode *Root, TagSet Tags) {
  if (!Scopes.front().Requests.empty())
    Scopes.front().Requests.shrink_and_clear();
  Scopes.push_back({Stage, Root, Tags});
  if (Stage == DAGStage::Legalize && DAG.getRoot())
    Scopes.back().ExitTags = DAG.getRoot()->getTags();
  if (IsAudited && Root)
    Scopes.back().RootName = " " + Root->getOperationName(&DAG);
  announcePlace();
}

void DAGTagTracker::endScope(ArrayRef<SDNode *> Operands) {
  if (Scopes.back().Stage == DAGStage::Build)
    endBuild(Operands);
  else if (!Scopes.back().Requests.empty())
    endRewrite();
  Scopes.pop_back();
  announcePlace();
}

void DAGTagTracker::endBuild(ArrayRef<SDNode *> Operands) {
  Scope &S = Scopes.back();
  SmallVector<SDNode *, 8> Results(make_first_range(S.Requests));
  if (none_of(Results, DAGGraph::isCarrier))
    return note(S.Tags, Fate::FoldedAway);
  // A call such as one of `fabs` may be built as plain arithmetic.
  TagSet Tags = any_of(Results, DAGGraph::hasChain)
                    ? S.Tags
                    : recast(S.Tags, Role::Computation);
  sortByAge(Results);
  Folding Fold(Graph, /*FoldsFixed=*/false);
  addResults(Fold, Results);
  for (SDNode *Operand : Operands)
    Fold.search(Operand);
  for (const Folding::Result &R : Fold.results())
    give(R.N, Tags.fusedWith(R.Parts));
}

/// Gives the root's tags to the nodes that no replacement led to.
void DAGTagTracker::endRewrite() {
  Scope &S = Scopes.back();
  TagSet Tags = S.Root ? S.Root->getTags() : S.Tags;
  // The type legalizer keeps its results in tables, with no use yet.
  bool TakesAll = S.Stage == DAGStage::LegalizeTypes;
  for (auto &[N, R] : S.Requests) {
    bool IsResult =
        TakesAll ||
        (!R.IsFound && (!N->use_empty() || N == DAG.getRoot().getNode()));
    if (R.IsClaimed || !IsResult || !DAGGraph::isCarrier(N))
      continue;
    give(N, Tags);
    if (TakesAll && S.Root)
      passed(S.Root);
  }
  if (S.ExitTags.getStorage() && S.Requests.contains(DAG.getRoot().getNode()))
    give(DAG.getRoot().getNode(), abstaining(S.ExitTags));
}
