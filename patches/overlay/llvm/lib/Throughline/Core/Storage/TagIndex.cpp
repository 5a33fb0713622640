//===- TagIndex.cpp - Find instructions by their tags ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/TagIndex.h"

using namespace llvm;

InstrClass llvm::classOf(const MachineInstr &MI) {
  auto If = [](bool Holds, InstrClass C) {
    return Holds ? C : InstrClass::None;
  };
  return If(MI.isCall(), InstrClass::Call) |
         If(MI.mayLoad(), InstrClass::Load) |
         If(MI.mayStore(), InstrClass::Store) |
         If(MI.isBranch(), InstrClass::Branch) |
         If(MI.isReturn(), InstrClass::Return);
}

TagIndex::TagIndex(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs()) {
      if (MI.isBundle())
        continue;
      for (const CarriedTag &Tag : MI.getTags().tags()) {
        Holders[{Tag.Kind, Tag.Node}].push_back(&MI);
        auto &OfKind = Holders[{Tag.Kind, nullptr}];
        if (OfKind.empty() || OfKind.back() != &MI)
          OfKind.push_back(&MI);
      }
    }
}

ArrayRef<MachineInstr *> TagIndex::find(StringRef Kind,
                                        const MDNode *Node) const & {
  auto It = Holders.find({Kind, Node});
  return It == Holders.end() ? ArrayRef<MachineInstr *>() : It->second;
}

SmallVector<MachineInstr *, 2>
TagIndex::find(StringRef Kind, const MDNode *Node, InstrClass Classes) const {
  SmallVector<MachineInstr *, 2> Found;
  for (MachineInstr *MI : find(Kind, Node))
    if ((classOf(*MI) & Classes) != InstrClass::None)
      Found.push_back(MI);
  return Found;
}
