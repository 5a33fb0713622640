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
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm {

class MachineTagTracker {
public:
  explicit MachineTagTracker(MachineFunction &MF);

  static MachineTagTracker &getOrCreate(MachineFunction &MF);

  /// Changes the tags and nothing else.
  static void store(MachineInstr &MI, TagSet Tags) { MI.Tags.set(Tags); }

  MachineFunction &MF;
  const CarriedKinds Kinds;
  const bool HasClaims;
  std::optional<carry::MachineTagAudit> Auditor;

  /// What instruction selection needs. The selectors place every tag
  /// themselves, so nothing is inherited while this exists.
  struct Selection {
    DenseMap<const Instruction *, TagSet> Tags;
    SmallPtrSet<const BasicBlock *, 8> TaggedBlocks;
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
  void handedOver(const MachineInstr &MI) {
    HandedOver.insert(&MI);
    HasRecords = true;
  }

  /// Whether a scope with no tags could make any difference.
  bool needsEmptyScope() const {
    return !Selecting || HasClaims || !Scopes.empty();
  }
  void beginStampScope(TagSet Tags);
  void beginRewriteScope(MachineInstr *Root);
  void endScope();

  /// In SSA form, a change in place may fold other instructions in. Later, a
  /// scope begins only when something is built or erased in it.
  void deferRewriteScope(MachineInstr *Root) {
    if (!Root || DeferredRoot || HasInserted || MF.getRegInfo().isSSA())
      return beginRewriteScope(Root);
    DeferredRoot = Root;
  }
  void endDeferredScope() {
    if (!std::exchange(DeferredRoot, nullptr))
      endScope();
  }
  MachineTagTracker &inScope() {
    if (DeferredRoot)
      beginRewriteScope(std::exchange(DeferredRoot, nullptr));
    return *this;
  }
  ArrayRef<MachineInstr *> createdInScope() const {
    return ArrayRef(Created).drop_front(Scopes.back().FirstCreated);
  }

  /// From here on, what was made so far is old code.
  void endRewrite() {
    if (HasRecords || Selecting)
      dropRecords();
  }

private:
  using Footprint = carry::Footprint;
  using Heirs = SmallSetVector<MachineInstr *, 4>;

  /// A new instruction's state is the Epoch plus one of these.
  enum class Claim : uint16_t {
    Open,
    /// Open, but known to be no heir.
    FrameCode,
    Inherited,
    Sealed,
    /// This and all above it.
    Old
  };

  struct Place {
    MachineBasicBlock *MBB = nullptr;
    MachineInstr *Before = nullptr;
    MachineInstr *After = nullptr;
  };

  struct ErasedPart {
    const Footprint &Old;
    bool HasHeirs;
  };

  struct Scope {
    std::optional<TagSet> Stamp;
    unsigned FirstCreated, FirstReused, FirstPart;
    /// Null once it is erased.
    MachineInstr *Root = nullptr;
    Footprint *OldRoot = nullptr;
    Place RootPlace = {};
  };

  /// An erased instruction whose heir may yet be built.
  struct Orphan {
    const Footprint *Old;
    bool IsInGap;
  };

  uint16_t Epoch = uint16_t(Claim::Old);
  bool HasCreated = false;
  /// Whether anything below has changed since the last rewrite ended.
  bool HasRecords = false;
  BumpPtrAllocator Footprints;
  SmallPtrSet<const MachineInstr *, 4> HandedOver;
  SmallVector<Scope, 2> Scopes;
  MachineInstr *DeferredRoot = nullptr;
  /// Each scope has the end of these, from where it began.
  SmallVector<MachineInstr *, 16> Created;
  SmallVector<MachineInstr *, 4> Reused;
  SmallVector<ErasedPart, 4> Parts;
  carry::BranchTags Branches;

  const MachineInstr *LastRemoved = nullptr;
  Place LastPlace;

  /// The latest new instructions.
  SmallVector<MachineInstr *, 16> Recent;
  bool HasInserted = false;

  /// The last instruction that had heirs, until something else is built.
  const Footprint *LastReplaced = nullptr;
  Heirs LastHeirs;

  SmallVector<Orphan, 4> Orphans;
  Place Gap;
  SmallVector<MachineInstr *, 4> BuiltNearGap;

  Claim claimOn(const MachineInstr &MI) const {
    return Claim(uint16_t(MI.Tags.getState() - Epoch));
  }
  void setClaim(const MachineInstr &MI, Claim C) const {
    MI.Tags.setState(Epoch + uint16_t(C));
  }
  bool isOpen(const MachineInstr &MI) const {
    return claimOn(MI) < Claim::Inherited;
  }
  bool isNew(const MachineInstr &MI) const { return claimOn(MI) < Claim::Old; }
  /// Whether the new code beside an erased instruction goes on at \p MI.
  bool continuesRun(const MachineInstr *MI) const {
    return MI && (isOpen(*MI) || !carry::isCarrier(*MI));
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
  bool erasedBranch(MachineInstr &Branch, const Place &At);
  bool erasedInPass(MachineInstr &MI, const Place &At);
  bool erasedInScope(MachineInstr &MI);
  void addOrphan(const Footprint &Old, const Place &At);
  void settleGap() {
    if (HasInserted)
      fillGap();
  }
  void fillGap();
  void dropRecords();
  Footprint &footprintOf(const MachineInstr &MI);
  void endRewriteScope(const Scope &S, TagSet Tags);
  bool foldCompare(const Footprint &Compare, const Place &At);
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_TAGS_MACHINETAGTRACKER_H
