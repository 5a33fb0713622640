//===- MachineTagTracker.h - Tags in machine passes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Watches a function's instructions come and go, and hands the tags of each
/// erased one to the new ones that do its work. It tells new instructions by
/// when they were made, never by their tags, so the route of one tag does not
/// depend on the others.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_TAGS_MACHINETAGTRACKER_H
#define LLVM_LIB_CODEGEN_TAGS_MACHINETAGTRACKER_H

#include "BranchTags.h"
#include "Footprint.h"
#include "MachineTagAudit.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {

class MachineTagTracker {
public:
  explicit MachineTagTracker(MachineFunction &MF);

  static MachineTagTracker &getOrCreate(MachineFunction &MF);

  /// Changes the tags and nothing else.
  static void store(MachineInstr &MI, TagSet Tags) { MI.Tags = Tags; }

  MachineFunction &MF;
  const CarriedKinds Kinds;
  std::optional<carry::MachineTagAudit> Auditor;

  /// What instruction selection needs. The selectors place every tag
  /// themselves, so nothing is inherited while this exists.
  struct Selection {
    DenseMap<const Instruction *, TagSet> Tags;
    SmallPtrSet<const Instruction *, 8> Dead;
  };
  std::optional<Selection> Selecting;

  void created(MachineInstr &MI);
  void inserting(MachineInstr &MI);
  void removing(MachineInstr &MI);
  void deleting(MachineInstr &MI);
  void deleting(MachineBasicBlock &MBB);
  void reused(MachineInstr &MI);

  /// The pass has chosen the tags of \p MI.
  void seal(const MachineInstr &MI);
  /// The pass has placed the tags of \p MI, which it will erase.
  void handedOver(const MachineInstr &MI) { HandedOver.insert(&MI); }

  void beginStampScope(TagSet Tags);
  void beginRewriteScope(MachineInstr *Root);
  void endScope();
  ArrayRef<MachineInstr *> createdInScope() const {
    return Scopes.back().Created.getArrayRef();
  }

  /// From here on, what was made so far is old code.
  void endRewrite();

private:
  using Footprint = carry::Footprint;
  using Heirs = SmallSetVector<MachineInstr *, 4>;

  enum class Claim { Open, Inherited, Sealed };

  struct Place {
    MachineBasicBlock *MBB = nullptr;
    MachineInstr *Before = nullptr;
    MachineInstr *After = nullptr;
  };

  struct ErasedPart {
    Footprint Old;
    bool HasHeirs;
  };

  struct Scope {
    std::optional<TagSet> Stamp;
    std::optional<Footprint> OldRoot;
    /// Null once it is erased.
    MachineInstr *Root = nullptr;
    Place RootPlace;
    Heirs Created;
    Heirs Reused;
    SmallVector<ErasedPart, 0> Parts;
  };

  /// An erased instruction whose heir may yet be built.
  struct Orphan {
    Footprint Old;
    bool IsInGap;
  };

  DenseMap<const MachineInstr *, Claim> New;
  SmallPtrSet<const MachineInstr *, 4> HandedOver;
  SmallVector<Scope, 2> Scopes;
  carry::BranchTags Branches;

  const MachineInstr *LastRemoved = nullptr;
  Place LastPlace;

  /// The latest new instructions.
  SmallVector<MachineInstr *, 16> Recent;
  bool HasInserted = false;

  /// The last instruction that had heirs, until something else is built.
  std::optional<Footprint> LastReplaced;
  Heirs LastHeirs;

  SmallVector<Orphan, 4> Orphans;
  Place Gap;
  SmallVector<MachineInstr *, 4> BuiltNearGap;

  bool is(const MachineInstr &MI, Claim C) const {
    auto It = New.find(&MI);
    return It != New.end() && It->second == C;
  }
  bool isOpenHeir(const MachineInstr &MI) const;
  void give(MachineInstr &Heir, TagSet Tags);
  void forget(MachineInstr &MI, const Place &At);

  void addHeirsByDef(const Footprint &Old, Heirs &Found) const;
  void addHeirsByPlace(const Footprint &Old, const Place &At,
                       Heirs &Found) const;
  void addHeirsOfLast(const Footprint &Old, const Place &At,
                      Heirs &Found) const;
  void bequeath(const Footprint &Old, const Heirs &Found);
  bool erasedInPass(MachineInstr &MI, const Place &At);
  bool erasedInScope(MachineInstr &MI);
  void addOrphan(Footprint Old, const Place &At);
  void settleGap();
  bool foldCompare(const Footprint &Compare, const Place &At);
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_TAGS_MACHINETAGTRACKER_H
