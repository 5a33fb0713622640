//===- BranchTags.h - From removeBranch to insertBranch ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Passes rewrite a block's branches by erasing them all and building them
/// again, often much later.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_BRANCHTAGS_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_BRANCHTAGS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include "llvm/CodeGen/MachineInstr.h"
#include <optional>

namespace llvm::carry {

class BranchTags {
  struct ErasedBranches {
    std::optional<TagSet> Conditional;
    std::optional<TagSet> Jump;
    /// The next erasure is of another set of branches.
    bool WasRebuilt = false;
  };

  DenseMap<const MachineBasicBlock *, ErasedBranches> Blocks;
  /// For a conditional branch that is built again in another block.
  std::optional<TagSet> Homeless;

  /// A block with one successor and no jump, which a later pass may need to
  /// give one.
  struct FallThrough {
    const MachineBasicBlock *Target;
    TagSet Tags;
  };
  DenseMap<const MachineBasicBlock *, FallThrough> FallThroughs;

  std::optional<TagSet> fallThroughOf(const MachineBasicBlock &MBB) const {
    auto It = FallThroughs.find(&MBB);
    if (It == FallThroughs.end() || MBB.succ_size() != 1 ||
        !MBB.isSuccessor(It->second.Target))
      return std::nullopt;
    return It->second.Tags;
  }

public:
  /// Whether insertBranch could have built \p MI.
  static bool isPlainBranch(const MachineInstr &MI) {
    const MCInstrDesc &Desc = MI.getDesc();
    return Desc.isBranch() && !Desc.isIndirectBranch() && !Desc.isCall() &&
           !Desc.isReturn();
  }

  void erased(const MachineBasicBlock &MBB, const MachineInstr &Branch) {
    ErasedBranches &Erased = Blocks[&MBB];
    bool StartsAnew = std::exchange(Erased.WasRebuilt, false);
    if (!Branch.getDesc().isConditionalBranch()) {
      if (StartsAnew)
        Erased.Conditional.reset();
      Erased.Jump = Branch.getTags();
      mayFallThrough(MBB, Branch.getTags());
      return;
    }
    if (StartsAnew)
      Erased = {};
    Homeless = Erased.Conditional =
        Erased.Conditional.value_or(TagSet()).fusedWith(Branch.getTags());
  }

  /// The tags for a new branch, if it stands for an erased one.
  std::optional<TagSet> rebuilt(const MachineInstr &Branch) {
    bool IsConditional = Branch.getDesc().isConditionalBranch();
    ErasedBranches &Erased = Blocks[Branch.getParent()];
    Erased.WasRebuilt = true;
    if (!IsConditional)
      return Erased.Jump          ? Erased.Jump
             : Erased.Conditional ? Erased.Conditional
                                  : fallThroughOf(*Branch.getParent());
    std::optional<TagSet> Last = std::exchange(Homeless, std::nullopt);
    if (!Erased.Conditional)
      Erased.Conditional = Last;
    return Erased.Conditional;
  }

  void mayFallThrough(const MachineBasicBlock &MBB, TagSet Jump) {
    if (MBB.succ_size() == 1)
      FallThroughs[&MBB] = {*MBB.succ_begin(), Jump};
  }

  void forget(const MachineBasicBlock &MBB) {
    Blocks.erase(&MBB);
    FallThroughs.erase(&MBB);
  }

  void endPass() {
    Blocks.clear();
    Homeless.reset();
  }
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_BRANCHTAGS_H
