//===- MachineClaimGuard.h - Claims around machine passes -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// After any machine pass, an access keeps its claim only if it is below the
/// place where it was, or on a way that always led there. After a pass with no
/// review it must also be the same instruction with the same operands, or one
/// that the pass has explained with a scope or with its tags.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINECLAIMGUARD_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINECLAIMGUARD_H

#include "Core/Storage/Sets.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::carry {

class MachineClaimGuard {
public:
  explicit MachineClaimGuard(MachineFunction &MF) : MF(MF) {}

  /// Takes the code as it is for right.
  void note();
  bool hasNotes() const { return HasNotes; }

  /// Drops each claim that the notes do not bear out, and takes new ones. True
  /// if it dropped any.
  bool judge(bool IsReviewed);

  /// The pass has said what \p MI stands for.
  void explained(const MachineInstr &MI) { Explained.insert(&MI); }
  /// \p Kept is about to stand for another access too, and may run in its
  /// place.
  void merging(const MachineInstr &Kept);
  /// Wherever \p MI now stands, it runs only where it ran.
  void predicated(const MachineInstr &MI) { Merged.insert(&MI); }

  void deleting(const MachineInstr &MI);
  void deleting(const MachineBasicBlock &MBB);

private:
  struct Access {
    const MachineInstr *MI;
    TagSet Tags;
    unsigned Block;
    unsigned CallsBefore;
    hash_code Operation;
  };

  struct Block {
    /// Null once it is deleted.
    const MachineBasicBlock *MBB;
    unsigned NumCalls;
    /// Its successors are these of Edges.
    unsigned FirstEdge, NumEdges;
  };

  struct Notes {
    std::vector<Access> Accesses;
    std::vector<Block> Blocks;
    std::vector<const MachineBasicBlock *> Edges;
  };

  /// Made when a pass is found to have changed something.
  struct Index {
    DenseMap<const MachineBasicBlock *, unsigned> Blocks;
    DenseMap<const MachineInstr *, const Access *> Accesses;
    DenseMap<const Attachment *, SmallVector<const Access *, 1>> Claims;
  };

  MachineFunction &MF;
  bool HasNotes = false;
  Notes Old;
  std::optional<Index> OldIndex;
  SmallPtrSet<const MachineInstr *, 8> Explained, Merged, Deleted;

  Notes takeNotes() const;
  void keep(Notes Now);
  Index &index();
  bool isUnchanged(const Notes &Now) const;
  std::optional<unsigned> oldBlockOf(const MachineBasicBlock *MBB);
  bool alwaysLedTo(unsigned From, const Access &Was, unsigned CallsBefore);
  bool runsOnlyWhereItRan(const MachineBasicBlock &MBB, unsigned CallsBefore,
                          const Access &Was);
  bool hasLostItsGuard(const MachineBasicBlock &MBB);
  StringRef whyDoubt(const Access &Now, bool IsReviewed);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINECLAIMGUARD_H
