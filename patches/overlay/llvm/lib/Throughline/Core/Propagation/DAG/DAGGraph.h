//===- DAGGraph.h - The DAG, as the tag rules see it ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_DAG_DAGGRAPH_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_DAG_DAGGRAPH_H

#include "Core/Propagation/FoldedParts.h"
#include "llvm/CodeGen/SelectionDAG.h"

namespace llvm::carry {

/// The graph for FoldedParts.
struct DAGGraph {
  using Node = SDNode;

  const SelectionDAG &DAG;
  /// For the audit: the nodes whose tags live on in another. May be null.
  DenseSet<const SDNode *> *Passed;

  /// False for leaves, constants and glue-like nodes, which many instructions
  /// share and which cost no code of their own.
  static bool isCarrier(const SDNode *N);
  static bool hasChain(const SDNode *N);

  template <typename Range>
  static SmallVector<SDNode *, 4> inputsIn(const Range &Operands) {
    SmallVector<SDNode *, 4> Inputs;
    for (const SDValue &Operand : Operands)
      if (Operand.getValueType() != MVT::Other)
        Inputs.push_back(Operand.getNode());
    return Inputs;
  }
  SmallVector<SDNode *, 4> inputsOf(SDNode *N) const {
    return inputsIn(N->ops());
  }
  const void *identityOf(SDNode *N) const;
  bool isLiteral(SDNode *N) const;
  bool isFixed(SDNode *N) const { return N->getNumOperands() == 0; }
  bool isOpaque(SDNode *N) const;
  bool isShared(SDNode *N) const { return !N->hasOneUse(); }
  unsigned memoryUseOf(SDNode *N) const {
    return memoryUseOf(N, N->getOpcode());
  }
  /// The same once \p N has \p Opcode.
  unsigned memoryUseOf(SDNode *N, unsigned Opcode) const;
  TagSet tagsOf(SDNode *N) const { return N->getTags(); }
  void absorbed(SDNode *N) const;
  void gaveUpAt(SDNode *N) const;
  TagSet objection() const;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_DAG_DAGGRAPH_H
