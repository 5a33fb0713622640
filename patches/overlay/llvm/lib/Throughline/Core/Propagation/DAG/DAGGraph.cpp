//===- DAGGraph.cpp - The DAG, as the tag rules see it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DAGGraph.h"
#include "Core/Audit/TagAudit.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Throughline/Core/ISelTagHooks.h"

using namespace llvm;
using namespace llvm::carry;

static bool isConstantVector(const SDNode *N) {
  while (N->getOpcode() == ISD::BITCAST)
    N = N->getOperand(0).getNode();
  return (N->getOpcode() == ISD::BUILD_VECTOR ||
          N->getOpcode() == ISD::SPLAT_VECTOR) &&
         all_of(N->op_values(), [](SDValue Element) {
           return Element.isUndef() || isIntOrFPConstant(Element);
         });
}

bool DAGGraph::isCarrier(const SDNode *N) {
  switch (N->getOpcode()) {
  case ISD::TokenFactor:
  case ISD::MERGE_VALUES:
  case ISD::HANDLENODE:
  case ISD::AssertSext:
  case ISD::AssertZext:
  case ISD::AssertAlign:
  case ISD::AssertNoFPClass:
    return false;
  case ISD::CopyFromReg:
  case ISD::CopyToReg: {
    auto *Reg = dyn_cast<RegisterSDNode>(N->getOperand(1));
    return Reg && Reg->getReg().isPhysical();
  }
  case ISD::BITCAST:
  case ISD::BUILD_VECTOR:
  case ISD::SPLAT_VECTOR:
    return !isConstantVector(N);
  default:
    // A target's leaf, such as a read of the frame's base, is an instruction.
    return N->getNumOperands() || N->isMachineOpcode() || N->isTargetOpcode();
  }
}

bool DAGGraph::hasChain(const SDNode *N) {
  return is_contained(N->values(), MVT::Other);
}

const void *DAGGraph::identityOf(SDNode *N) const {
  // Selection makes a symbol anew, with another opcode or offset.
  if (auto *Global = dyn_cast<GlobalAddressSDNode>(N))
    return Global->getGlobal();
  if (auto *Slot = dyn_cast<FrameIndexSDNode>(N))
    return reinterpret_cast<const void *>(intptr_t(Slot->getIndex()) * 32 + 1);
  return N;
}

bool DAGGraph::isLiteral(SDNode *N) const {
  if (N->getNumOperands())
    return isConstantVector(N);
  return isa<ConstantSDNode, ConstantFPSDNode, RegisterSDNode,
             RegisterMaskSDNode>(N) ||
         N->isUndef();
}

bool DAGGraph::isOpaque(SDNode *N) const {
  return hasChain(N) && !memoryUseOf(N) && !N->isStrictFPOpcode() &&
         !(N->isTargetOpcode() &&
           DAG.getSelectionDAGInfo().isTargetStrictFPOpcode(N->getOpcode()));
}

unsigned DAGGraph::memoryUseOf(SDNode *N, unsigned Opcode) const {
  auto Use = [](bool Reads, bool Writes) {
    return (Reads ? Loads : NoMemory) | (Writes ? Stores : NoMemory);
  };
  if (int32_t(Opcode) < 0) {
    const MCInstrDesc &Desc = DAG.getSubtarget().getInstrInfo()->get(~Opcode);
    return Use(Desc.mayLoad(), Desc.mayStore());
  }
  auto *Access = dyn_cast<MemSDNode>(N);
  return Access ? Use(Access->readMem(), Access->writeMem()) : NoMemory;
}

void DAGGraph::absorbed(SDNode *N) const {
  TagSet Tags = N->getTags();
  if (Passed &&
      (memoryUseOf(N) || workOf(Tags).getStorage() == Tags.getStorage()))
    Passed->insert(N);
}

void DAGGraph::gaveUpAt(SDNode *N) const {
  note(N->getTags(), Fate::Lost, "a rewrite of too many nodes");
}

TagSet DAGGraph::objection() const {
  return carriesClaims(*DAG.getMachineFunction().getTagTracker())
             ? carry::objection(Context::get(*DAG.getContext()).Lasting)
             : TagSet();
}
