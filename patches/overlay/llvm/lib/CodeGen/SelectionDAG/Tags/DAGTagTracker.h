//===- DAGTagTracker.h - Tags in the DAG ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// When a node is replaced, its tags go to the nodes that the rewrite asked
/// for, whether it made them or found them by CSE. They never go to an old node
/// that merely has the same value.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_SELECTIONDAG_TAGS_DAGTAGTRACKER_H
#define LLVM_LIB_CODEGEN_SELECTIONDAG_TAGS_DAGTAGTRACKER_H

#include "DAGGraph.h"
#include "llvm/CodeGen/DAGTagHooks.h"
#include "llvm/IR/TagAudit.h"

namespace llvm {

class DAGTagTracker {
public:
  explicit DAGTagTracker(SelectionDAG &DAG);

  void created(SDNode *N);
  void found(SDNode *N);
  void deleting(SDNode *N);
  void merging(SDNode *N, SDNode *Existing);
  void replacing(SDNode *From, SDNode *To, bool IsOnlyChain);
  void morphing(SDNode *N, unsigned Opcode, ArrayRef<SDValue> Operands);

  void beginScope(carry::DAGStage Stage, SDNode *Root, TagSet Tags);
  /// \p Operands are the values of the IR instruction that was built.
  void endScope(ArrayRef<SDNode *> Operands = {});

private:
  using Folding = carry::FoldedParts<carry::DAGGraph>;

  /// A node that the current rewrite asked for.
  struct Request {
    unsigned Age;
    /// It was there before, and has not been merged with the request yet.
    bool IsFound;
    bool IsClaimed = false;
  };

  struct Scope {
    carry::DAGStage Stage;
    /// Null once it is deleted.
    SDNode *Root;
    TagSet Tags;
    SmallDenseMap<SDNode *, Request, 8> Requests{};
    bool HasReplaced = false;
    /// The DAG's root, a return, which a library tail call may displace.
    TagSet ExitTags = {};
    std::string RootName = {};
  };

  SelectionDAG &DAG;
  bool IsAudited;
  DenseSet<const SDNode *> Passed;
  carry::DAGGraph Graph;
  /// The first is for the time between all others.
  SmallVector<Scope, 4> Scopes;
  unsigned NextAge = 0;
  SDNode *Merging = nullptr;

  void request(SDNode *N, bool IsFound);
  bool awaitsTags(SDNode *N) const;
  void sortByAge(SmallVectorImpl<SDNode *> &Nodes) const;
  SmallVector<SDNode *, 8> resultsBehind(ArrayRef<SDValue> Tops,
                                         SDNode *From) const;
  void addResults(Folding &Fold, ArrayRef<SDNode *> Results) const;
  void give(SDNode *N, TagSet Tags);
  void endBuild(ArrayRef<SDNode *> Operands);
  void endRewrite();
  void passed(const SDNode *N);
  std::string place() const;
  void announcePlace() const;
  void note(TagSet Tags, carry::Fate F) const;
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_SELECTIONDAG_TAGS_DAGTAGTRACKER_H
