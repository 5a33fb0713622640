//===- ValueGraph.h - How values move after allocation ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_VALUEGRAPH_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_VALUEGRAPH_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
class TargetRegisterInfo;

namespace carry {

/// The values in a function's registers and spill slots, and the instructions
/// that move them.
class ValueGraph {
public:
  using ValueID = unsigned;

  /// What an instruction makes or moves, or else what meets at a block's start.
  struct Node {
    const MachineInstr *Def = nullptr;
    const MachineBasicBlock *Join = nullptr;
    SmallVector<ValueID, 2> Inputs = {};
  };

  struct Move {
    MachineInstr *MI;
    ValueID Value;
    /// It computes with what it reloads.
    bool IsFolded;
  };

  explicit ValueGraph(MachineFunction &MF);

  std::vector<Node> Nodes;
  std::vector<Move> Moves;

  /// Where the value comes from, past moves and past joins of it with itself.
  ValueID sourceOf(ValueID Value);

private:
  /// A register unit, or a slot.
  using Location = int64_t;
  using Place = std::pair<const MachineBasicBlock *, Location>;

  const TargetRegisterInfo &TRI;
  /// What is there so far, and in the end at the block's exit.
  DenseMap<Place, ValueID> Contents;
  std::vector<std::pair<ValueID, Location>> OpenJoins;
  std::vector<ValueID> Sources;

  ValueID add(Node N);
  ValueID read(const MachineBasicBlock &MBB, Location From);
  void visit(MachineInstr &MI);
  void skipTrivialJoins();
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_VALUEGRAPH_H
