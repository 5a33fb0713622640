//===- DAGTagHooks.cpp - Tag hooks in the DAG -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/DAGTagHooks.h"
#include "DAGTagTracker.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using namespace llvm::carry;

void SDNode::setTags(TagSet NewTags) {
  Tags.set(NewTags);
  if (NewTags.getStorage())
    if (DAGTagTracker *Tracker = bagOf(NewTags).store().Owner.DAGTracker)
      Tracker->wake();
}

void SDNode::addTags(TagSet More) { setTags(getTags().fusedWith(More)); }

void SDNode::mergeTags(const SDNode &Equal) {
  Tags.set(getTags().mergedWith(Equal.getTags()));
}

void carry::startTracking(SelectionDAG &DAG) { DAGTagTracker::start(DAG); }
void carry::clearing(DAGTagTracker &Tracker) { Tracker.sleep(); }

void carry::created(DAGTagTracker &Tracker, SDNode *N) {
  Tracker.inScope().created(N);
}
void carry::found(DAGTagTracker &Tracker, SDNode *N) {
  Tracker.inScope().found(N);
}
void carry::deleting(DAGTagTracker &Tracker, SDNode *N) {
  Tracker.inScope().deleting(N);
}

void carry::replacing(DAGTagTracker &Tracker, SDNode *From, SDNode *To) {
  Tracker.inScope().replacing(From, To, /*IsOnlyChain=*/false);
}

void carry::replacing(DAGTagTracker &Tracker, SDValue From, SDValue To) {
  auto IsData = [](EVT VT) { return VT != MVT::Other && VT != MVT::Glue; };
  Tracker.inScope().replacing(From.getNode(), To.getNode(),
                              !IsData(From.getValueType()) &&
                                  any_of(From->values(), IsData));
}

void carry::merging(DAGTagTracker &Tracker, SDNode *N, SDNode *Existing) {
  Tracker.inScope().merging(N, Existing);
}

void carry::morphing(DAGTagTracker &Tracker, SDNode *N, unsigned Opcode,
                     ArrayRef<SDValue> Operands) {
  Tracker.inScope().morphing(N, Opcode, Operands);
}

void DAGTagScope::begin(DAGStage Stage, SDNode *Root) {
  Tracker->deferScope(Stage, Root);
}

void DAGTagScope::beginBuild(SelectionDAG &DAG, TagSet Tags) {
  if ((Tracker = DAGTagTracker::awakeFor(DAG, Tags)))
    Tracker->beginScope(DAGStage::Build, nullptr, Tags);
}

void DAGTagScope::end() { Tracker->endDeferredScope(); }

void DAGBuilderTagScope::begin() {
  IsOn = true;
  auto *I = dyn_cast<Instruction>(&Visited);
  TagSet Tags = I ? tagsOf(DAG.getMachineFunction(), *I) : TagSet();
  DAGTagTracker *Tracker = DAGTagTracker::awakeFor(DAG, Tags);
  HasScope = Tracker;
  if (Tracker)
    Tracker->beginScope(I ? DAGStage::Build : DAGStage::SharedValues, nullptr,
                        Tags);
}

void DAGBuilderTagScope::end() {
  if (HasScope) {
    SmallVector<SDNode *, 4> Operands;
    for (const Value *Operand : Visited.operand_values())
      if (isa<Instruction>(Operand))
        if (SDNode *N = NodeMap.lookup(Operand).getNode())
          Operands.push_back(N);
    DAG.getTagTracker()->endScope(Operands);
  }
  MachineFunction &MF = DAG.getMachineFunction();
  if (auto *Call = dyn_cast<Instruction>(&Visited); Call && HasTailCall)
    DAG.getRoot()->addTags(tagsAfterTailCall(MF, *Call));
}

void carry::printTags(raw_ostream &OS, const SDNode &N,
                      const SelectionDAG *DAG) {
  if (N.getTags().empty())
    return;
  ModuleSlotTracker MST(
      DAG ? DAG->getMachineFunction().getFunction().getParent() : nullptr);
  OS << ' ';
  N.getTags().print(OS, MST);
}
