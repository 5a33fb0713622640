//===- MachineTagTracker.h - Tags in machine passes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The rule: the tags of an erased instruction go to the new ones that do its
/// work. The tracker tells new instructions by when they were made, never by
/// their tags, so the route of one tag does not depend on the others.
///
/// Say that a pass rewrites
///
///   %2 = IMUL32rri %1, 6, tags("a")    into    %3 = LEA32r %1, 2, %1
///                                              %2 = ADD32rr %3, %3
///
/// 1. created() and inserting() see both new instructions, which are open.
/// 2. removing() notes where the multiplication stood, and deleting() takes its
///    Footprint: what it defined, read and accessed.
/// 3. The addition defines %2, so it is a heir, and so is the open code that
///    feeds it. With no such register, the heirs are the new neighbours that
///    are most like the footprint, or what is next built in the gap.
/// 4. endRewrite(), at the end of the pass, makes all new code old.
///
/// A pass that knows better opens a MachineTagScope or a MachineRewriteScope.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINETAGTRACKER_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINETAGTRACKER_H

#include "BranchTags.h"
#include "Core/Audit/MachineTagAudit.h"
#include "Footprint.h"
#include "MachineClaimGuard.h"
#include "MachineReasons.h"
#include "ValueSources.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm {

class MachineTagTracker {
public:
  explicit MachineTagTracker(MachineFunction &MF);

  static MachineTagTracker &getOrCreate(MachineFunction &MF);
  static void drop(MachineFunction &MF) { MF.TagTracker.reset(); }

  /// Changes the tags and nothing else.
  static void store(MachineInstr &MI, TagSet Tags) { MI.Tags.set(Tags); }

  /// As MachineInstr::addTags, but that vouches for the result.
  static void fuse(MachineInstr &MI, TagSet More);

  MachineFunction &MF;
  const std::shared_ptr<const carry::KindTable> Kinds;
  std::optional<carry::MachineTagAudit> Auditor;
  /// Only if a kind has the `all` policy.
  std::optional<carry::MachineClaimGuard> Guard;
  /// Only with `-carry-reasons`.
  std::optional<carry::MachineReasons> Reasons;
  /// Only until registers are allocated, and if moves will get tags or names.
  std::optional<carry::ValueSources> Values;

  /// Whether an untagged IR instruction leaves a set on its code too.
  bool seesUntagged() const { return Guard || Reasons || Values; }

  /// The pass has said what \p MI stands for.
  void explained(const MachineInstr &MI) {
    if (Guard && !Selecting)
      Guard->explained(MI);
  }

  /// Whether code was made or erased since the last pass ended.
  bool hasRecords() const { return HasRecords; }

  /// What instruction selection needs. The selectors place every tag
  /// themselves, so nothing is inherited while this exists.
  struct Selection {
    DenseMap<const Instruction *, TagSet> Tags;
    SmallPtrSet<const BasicBlock *, 8> TaggedBlocks;
    SmallPtrSet<const Instruction *, 8> Dead;
  };
  std::optional<Selection> Selecting;

  void created(MachineInstr &MI) {
    if (!Selecting || Reasons || DeferredRoot || !Scopes.empty())
      recordCreated(MI);
  }
  void inserting(MachineInstr &MI) {
    if (Reasons || DeferredRoot || (Scopes.empty() && isOpen(MI)))
      recordInserting(MI);
  }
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
    return !Selecting || Kinds->hasClaims() || !Scopes.empty();
  }
  void beginStampScope(TagSet Tags);
  LLVM_ATTRIBUTE_NOINLINE void beginRewriteScope(MachineInstr *Root);
  void endScope();

  /// In SSA form, a change in place may fold other instructions in. Later, a
  /// scope begins only when something is built or erased in it.
  void deferRewriteScope(MachineInstr *Root) {
    if (!Root || DeferredRoot || HasInserted || MF.getRegInfo().isSSA())
      return beginRewriteScope(Root);
    if (Guard)
      return deferGuardedScope(Root);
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
  enum class Standing : uint16_t {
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

  uint16_t Epoch = uint16_t(Standing::Old);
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

  Standing standingOf(const MachineInstr &MI) const {
    return Standing(uint16_t(MI.Tags.getState() - Epoch));
  }
  void setStanding(const MachineInstr &MI, Standing S) const {
    assert(S < Standing::Old && "Code becomes old only with a new epoch");
    MI.Tags.setState(Epoch + uint16_t(S));
  }
  bool isOpen(const MachineInstr &MI) const {
    return standingOf(MI) < Standing::Inherited;
  }
  bool isNew(const MachineInstr &MI) const {
    return standingOf(MI) < Standing::Old;
  }
  /// Whether the new code beside an erased instruction goes on at \p MI.
  bool continuesRun(const MachineInstr *MI) const {
    return MI && (isOpen(*MI) || !carry::isCarrier(*MI));
  }
  // The usual cases are inline, and save no registers.
  void recordCreated(MachineInstr &MI);
  void recordInserting(MachineInstr &MI);
  LLVM_ATTRIBUTE_NOINLINE void deferGuardedScope(MachineInstr *Root);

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

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINETAGTRACKER_H
