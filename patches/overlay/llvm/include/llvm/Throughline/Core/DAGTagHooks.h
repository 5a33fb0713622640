//===- DAGTagHooks.h - Tag hooks in the DAG ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What SelectionDAG calls so that tags follow its rewrites. A combine or a
/// lowering needs none of this: it makes nodes and replaces nodes as always.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_DAGTAGHOOKS_H
#define LLVM_THROUGHLINE_CORE_DAGTAGHOOKS_H

#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/Throughline/Core/ISelTagHooks.h"

namespace llvm::carry {

enum class DAGStage {
  /// Between scopes, as in a target's PreprocessISelDAG.
  Other,
  /// Constants and register copies, which belong to no one instruction.
  SharedValues,
  Build,
  Combine,
  LegalizeTypes,
  LegalizeVectors,
  Legalize,
  Select,
};

/// Gives \p DAG a tracker if its function carries metadata. The DAG calls it
/// only from a block's first tag until the block is done.
void startTracking(SelectionDAG &DAG);
void clearing(DAGTagTracker &Tracker);

void created(DAGTagTracker &Tracker, SDNode *N);
/// A request for a node was answered with the equal node \p N.
void found(DAGTagTracker &Tracker, SDNode *N);
void deleting(DAGTagTracker &Tracker, SDNode *N);
void replacing(DAGTagTracker &Tracker, SDNode *From, SDNode *To);
void replacing(DAGTagTracker &Tracker, SDValue From, SDValue To);
/// \p N has become equal to \p Existing, and is about to be replaced by it.
void merging(DAGTagTracker &Tracker, SDNode *N, SDNode *Existing);
/// \p N is about to change in place.
void morphing(DAGTagTracker &Tracker, SDNode *N, unsigned Opcode,
              ArrayRef<SDValue> Operands);

/// Spans the work of one stage on one node.
class DAGTagScope {
  DAGTagTracker *Tracker;

public:
  DAGTagScope(SelectionDAG &DAG, DAGStage Stage, SDNode *Root, Hook H)
      : Tracker(H.gate(DAG.getTagTracker())) {
    if (Tracker)
      begin(Stage, Root);
  }
  /// Spans the building of code that has \p Tags.
  DAGTagScope(SelectionDAG &DAG, TagSet Tags, Hook H) : Tracker(nullptr) {
    if ((DAG.getTagTracker() || Tags.getStorage()) && H)
      beginBuild(DAG, Tags);
  }
  DAGTagScope(const DAGTagScope &) = delete;
  ~DAGTagScope() {
    if (Tracker)
      end();
  }

private:
  void begin(DAGStage Stage, SDNode *Root);
  void beginBuild(SelectionDAG &DAG, TagSet Tags);
  void end();
};

/// Spans the builder's visit of an instruction or a constant expression.
class DAGBuilderTagScope {
  SelectionDAG &DAG;
  const User &Visited;
  const DenseMap<const Value *, SDValue> &NodeMap;
  const bool &HasTailCall;
  bool IsOn = false;
  bool HasScope = false;

  void begin();
  void end();

public:
  DAGBuilderTagScope(SelectionDAG &DAG, const User &Visited,
                     const DenseMap<const Value *, SDValue> &NodeMap,
                     const bool &HasTailCall, Hook H)
      : DAG(DAG), Visited(Visited), NodeMap(NodeMap), HasTailCall(HasTailCall) {
    if (DAG.getMachineFunction().getTagTracker() && H)
      begin();
  }
  DAGBuilderTagScope(const DAGBuilderTagScope &) = delete;
  ~DAGBuilderTagScope() {
    if (HasScope || (IsOn && HasTailCall))
      end();
  }
};

/// Prints ` tags(...)` if \p N has any.
void printTags(raw_ostream &OS, const SDNode &N, const SelectionDAG *DAG);

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_CORE_DAGTAGHOOKS_H
