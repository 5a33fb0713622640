//===- ValueGraph.cpp - How values move after allocation ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ValueGraph.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;

ValueGraph::ValueGraph(MachineFunction &MF)
    : TRI(*MF.getSubtarget().getRegisterInfo()) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (!MI.isBundle() && (!MI.isMetaInstruction() || MI.isImplicitDef()))
        visit(MI);
  while (!OpenJoins.empty()) {
    auto [Join, From] = OpenJoins.back();
    OpenJoins.pop_back();
    const MachineBasicBlock &MBB = *Nodes[Join].Join;
    // The unwinder sets the registers that a landing pad lists.
    if (MBB.isEHPad() && From >= 0 &&
        any_of(MBB.liveins(), [&](const auto &In) {
          return TRI.hasRegUnit(In.PhysReg, MCRegUnit(From)) &&
                 !TRI.isCalleeSavedPhysReg(In.PhysReg, MF);
        }))
      continue;
    for (const MachineBasicBlock *Predecessor : MBB.predecessors()) {
      ValueID Input = read(*Predecessor, From);
      Nodes[Join].Inputs.push_back(Input);
    }
  }
  skipTrivialJoins();
}

ValueGraph::ValueID ValueGraph::add(Node N) {
  ValueID New = Nodes.size();
  Sources.push_back(N.Inputs.empty() ? New : N.Inputs.front());
  Nodes.push_back(std::move(N));
  return New;
}

ValueGraph::ValueID ValueGraph::read(const MachineBasicBlock &MBB,
                                     Location From) {
  auto [Entry, IsNew] = Contents.try_emplace({&MBB, From});
  if (IsNew) {
    Entry->second = add({nullptr, &MBB});
    OpenJoins.push_back({Entry->second, From});
  }
  return Entry->second;
}

void ValueGraph::visit(MachineInstr &MI) {
  const MachineBasicBlock &MBB = *MI.getParent();
  const MachineFunction &MF = *MBB.getParent();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  auto OfSlot = [](int Slot) { return Location(Slot) + INT32_MIN * 2LL; };
  auto OfRegister = [&](Register R) {
    return Location(*TRI.regunits(R.asMCReg()).begin());
  };

  int Slot;
  auto IsSpillSlot = [&] {
    return MF.getFrameInfo().isSpillSlotObjectIndex(Slot);
  };
  Node Made = {&MI};
  if (MI.isCopyLike()) {
    const MachineOperand &From =
        MI.getOperand(MI.isCopy() ? 1 : versions::WidenedOperand);
    if (From.getReg().isPhysical() && !From.isUndef())
      Made.Inputs = {read(MBB, OfRegister(From.getReg()))};
  } else if (Register R = TII.isStoreToStackSlot(MI, Slot);
             R.isPhysical() && IsSpillSlot()) {
    Made.Inputs = {read(MBB, OfRegister(R))};
  } else if (TII.isLoadFromStackSlot(MI, Slot) && IsSpillSlot()) {
    Made.Inputs = {read(MBB, OfSlot(Slot))};
  }
  bool IsMove = !Made.Inputs.empty();
  ValueID Value = add(std::move(Made));
  if (IsMove)
    Moves.push_back({&MI, Value, /*IsFolded=*/false});

  for (const MachineMemOperand *MMO : MI.memoperands()) {
    auto *Stack =
        dyn_cast_or_null<FixedStackPseudoSourceValue>(MMO->getPseudoValue());
    if (!Stack || (Slot = Stack->getFrameIndex(), !IsSpillSlot()))
      continue;
    if (MMO->isLoad() && !IsMove)
      Moves.push_back({&MI, read(MBB, OfSlot(Slot)), /*IsFolded=*/true});
    if (MMO->isStore())
      Contents[{&MBB, OfSlot(Slot)}] = Value;
  }
  for (const MachineOperand &MO : MI.all_defs())
    if (MO.getReg().isPhysical() && !(IsMove && MO.isImplicit()))
      for (MCRegUnit Unit : TRI.regunits(MO.getReg()))
        Contents[{&MBB, Location(Unit)}] = Value;
}

ValueGraph::ValueID ValueGraph::sourceOf(ValueID Value) {
  while (Sources[Value] != Value)
    Value = Sources[Value] = Sources[Sources[Value]];
  return Value;
}

void ValueGraph::skipTrivialJoins() {
  std::vector<SmallVector<ValueID, 1>> Waiting(Nodes.size());
  std::vector<ValueID> Pending;
  for (auto [ID, N] : enumerate(Nodes))
    if (N.Join)
      Pending.push_back(ID);
  while (!Pending.empty()) {
    ValueID Join = Pending.back();
    Pending.pop_back();
    if (Sources[Join] != Join)
      continue;
    SmallVector<ValueID, 2> Others;
    for (ValueID Input : Nodes[Join].Inputs)
      if (ValueID Source = sourceOf(Input);
          Source != Join && Others.size() < 2 && !is_contained(Others, Source))
        Others.push_back(Source);
    if (Others.size() == 1) {
      Sources[Join] = Others.front();
      append_range(Pending, std::exchange(Waiting[Join], {}));
      continue;
    }
    // It stays a join for as long as these two differ.
    for (ValueID Other : Others)
      Waiting[Other].push_back(Join);
  }
}
