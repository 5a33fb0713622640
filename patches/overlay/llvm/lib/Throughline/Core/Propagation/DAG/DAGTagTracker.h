//===- DAGTagTracker.h - Tags in the DAG ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The rule: when a node is replaced, its tags go to the nodes that the rewrite
/// asked for, whether it made them or found them by CSE. They never go to an
/// old node that merely has the same value.
///
/// Say that the combiner visits t3, and that the DAG has t5 already:
///
///   t2 = shl t1, 1 "a"    t3 = mul t2, 4 "b"      t5 = shl t1, 3 "c"
///
/// 1. beginScope(Combine, t3).
/// 2. The combine asks for `shl t1, 3`. CSE answers: found(t5) is a request.
/// 3. replacing(t3, t5): t5 was asked for, so it gets "b" beside its "c". It
///    reads t1 where t3 read t2, so t2 was folded in, and it gets "a".
/// 4. endScope() gives the root's tags to new nodes that no replacement led to.
///
/// Had t3 been `or t5, 0`, the combine would have returned t5 without asking
/// for it, and "b" would be gone with its work.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_DAG_DAGTAGTRACKER_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_DAG_DAGTAGTRACKER_H

#include "Core/Audit/TagAudit.h"
#include "Core/Propagation/Machine/MachineReasons.h"
#include "DAGGraph.h"
#include "llvm/Throughline/Core/DAGTagHooks.h"

namespace llvm {

class DAGTagTracker {
public:
  explicit DAGTagTracker(SelectionDAG &DAG);

  static void start(SelectionDAG &DAG);

  /// A DAG with no tags has none to route, so it leaves the tracker asleep.
  void wake() { DAG.TagTracker = this; }
  void sleep();
  /// The tracker for code that has \p Tags, unless it can stay asleep.
  static DAGTagTracker *awakeFor(SelectionDAG &DAG, TagSet Tags) {
    if (Tags.getStorage())
      DAG.TagTracker = DAG.OwnedTagTracker.get();
    return DAG.TagTracker;
  }

  void created(SDNode *N);
  void found(SDNode *N);
  void deleting(SDNode *N);
  void merging(SDNode *N, SDNode *Existing);
  void replacing(SDNode *From, SDNode *To, bool IsOnlyChain);
  void morphing(SDNode *N, unsigned Opcode, ArrayRef<SDValue> Operands);

  void beginScope(carry::DAGStage Stage, SDNode *Root, TagSet Tags);
  /// \p Operands are the values of the IR instruction that was built.
  void endScope(ArrayRef<SDNode *> Operands = {});

  /// Most nodes are visited and left alone, so a scope begins with the first
  /// thing that happens in it.
  void deferScope(carry::DAGStage Stage, SDNode *Root) {
    if (Deferred || IsAudited || !Requests.empty())
      return beginScope(Stage, Root, TagSet());
    Deferred = {Stage, Root};
  }
  void endDeferredScope() {
    if (Deferred)
      Deferred.reset();
    else
      endScope();
  }
  DAGTagTracker &inScope() {
    if (Deferred)
      beginDeferredScope();
    return *this;
  }

private:
  using Folding = carry::FoldedParts<carry::DAGGraph>;

  /// A node that the current rewrite asked for.
  struct Request {
    /// Null once it is deleted.
    SDNode *N;
    /// The node's state before this, for the scopes further out.
    uint16_t Outer;
    /// It was there before, and has not been merged with the request yet.
    bool IsFound;
    bool HasInherited = false;
  };

  struct Scope {
    carry::DAGStage Stage;
    /// Null once it is deleted.
    SDNode *Root;
    TagSet Tags;
    unsigned FirstRequest;
    bool HasReplaced = false;
    /// The DAG's root, a return, which a library tail call may displace.
    TagSet ExitTags = {};
  };

  SelectionDAG &DAG;
  bool IsAudited;
  /// Null without `-carry-reasons`.
  carry::MachineReasons *Reasons;
  /// The audit, reasons and the `all` policy need to see untagged code too.
  bool MaySleep;
  DenseSet<const SDNode *> Passed;
  carry::DAGGraph Graph;
  /// The first is for the time between all others.
  SmallVector<Scope, 4> Scopes;
  /// Oldest first. Each scope has the end of these, from where it began.
  SmallVector<Request, 32> Requests;
  /// For the audit, one for each scope.
  SmallVector<std::string, 0> Places;
  SDNode *Merging = nullptr;
  std::optional<std::pair<carry::DAGStage, SDNode *>> Deferred;

  void beginDeferredScope();
  void request(SDNode *N, bool IsFound);
  Request *requestFor(const SDNode *N, unsigned First);
  /// That of the current scope.
  Request *requestFor(const SDNode *N) {
    return requestFor(N, Scopes.back().FirstRequest);
  }
  MutableArrayRef<Request> ownRequests() {
    return MutableArrayRef(Requests).drop_front(Scopes.back().FirstRequest);
  }
  void dropOwnRequests();
  bool awaitsTags(SDNode *N);
  SmallVector<SDNode *, 8> resultsBehind(ArrayRef<SDValue> Tops, SDNode *From);
  bool isStillRead(SDNode *OldInput, ArrayRef<SDNode *> Results) const;
  void addResults(Folding &Fold, ArrayRef<SDNode *> Results) const;
  void give(SDNode *N, TagSet Tags);
  void endBuild(ArrayRef<SDNode *> Operands);
  void endRewrite();
  void passed(const SDNode *N);
  void enterPlace(carry::DAGStage Stage, const SDNode *Root);
  void announcePlace() const;
  void note(TagSet Tags, carry::Fate F) const;
};

} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_DAG_DAGTAGTRACKER_H
