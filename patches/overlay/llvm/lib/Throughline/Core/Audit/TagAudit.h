//===- TagAudit.h - Accounts for each tag -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// After each pass the audit takes a census of the attachments in a function.
/// One that is gone was lost, unless a tracker noted a proof that its work was
/// removed.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_TAGAUDIT_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_TAGAUDIT_H

#include "Core/Storage/Context.h"
#include "GlobalTagAudit.h"
#include "TagTrace.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DebugLoc.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>
#include <string>

namespace llvm {

class Function;
class Twine;

namespace carry {

/// Why a tag left an instruction. Of several, a dropped claim counts, or else
/// the last in this order.
enum class Fate {
  Unknown,
  Outlined,
  // The work was removed.
  Dead,
  Unreachable,
  FoldedAway,
  Inlined,
  Outvoted,
  /// A claim that is not known to hold.
  Doubted,
  /// For a reason that a feature gives.
  Removed,
  // The work is still there.
  Lost,
};

/// An attachment as it entered the pipeline, and what became of it.
struct Origin {
  OriginID ID;
  /// Where it was when it got its verdict. The name outlives the function.
  WeakVH Function;
  std::string FunctionName;
  std::string Instruction;
  DebugLoc Location;
  CarriedTag Tag;
  /// A distinct set of this one tag, which marks it while it is in the IR.
  MDNode *Wrapper = nullptr;

  /// What the trackers saw in the current pass.
  Fate Noted = Fate::Unknown;
  std::string NotedPlace;

  Fate Verdict = Fate::Unknown;
  std::string Pass;
  std::string Place;
  StringRef Reason;
  unsigned NumFunctionsHolding = 0;
  /// The access itself or a copy in another function lost the tag, although
  /// other pieces may have it.
  bool IsPartlyLost = false;
  /// The same for a claim that was dropped.
  bool IsPartlyDropped = false;

  void note(Fate F);
  void note(Fate F, const Twine &Where);
  void judge(Fate F, const llvm::Function &In, StringRef By);
  bool arrived() const;
};

void note(TagSet Tags, Fate F);
void note(TagSet Tags, Fate F, const Twine &Where);

/// \p Tags less their claims. The audit hears \p Why, a literal.
TagSet doubted(TagSet Tags, StringRef Why);

/// The same for the attachments of \p I, if it is a load, a store or a call.
void doubt(Instruction &I, const KindTable &Kinds, StringRef Why);

/// The attachments in one function, and whether each is on an access.
class Census {
  friend class Audit;
  DenseMap<Origin *, bool> IsOnAccess;
  AttachmentWalk Walks[2];

public:
  void add(Origin &O, bool OnAccess) { IsOnAccess[&O] |= OnAccess; }
  void add(TagSet Tags, bool OnAccess);
  bool has(const Origin &O) const { return IsOnAccess.contains(&O); }
};

/// A load, store or call with no tag, among others that all had one.
struct BareAccess {
  std::string Instruction, FunctionName, Pass;
  /// Its pass adds code that stands for no instruction.
  bool IsAdded;
};

class Audit final : public Witness {
  struct Ledger {
    WeakVH Function;
    DenseMap<Origin *, bool> IsOnAccess;
    bool IsMachineCode = false;
  };

  std::deque<Origin> Origins;
  DenseMap<const MDNode *, Origin *> ByWrapper;
  DenseMap<std::tuple<const Value *, unsigned, const MDNode *>, Origin *>
      Unwrapped;
  DenseMap<const Function *, Ledger> Ledgers;
  DenseSet<std::pair<const MDNode *, unsigned>> NotedSets;
  SmallVector<Origin *, 0> Doubted;
  StringSet<> SeenKinds;
  std::vector<BareAccess> BareAccesses;
  bool HasReportDue = false;

  Origin &newOrigin(Value *F, StringRef FunctionName, StringRef Instruction,
                    CarriedTag Tag);
  Ledger &ledgerOf(const Function &F);
  void closeLedgersOfDeletedFunctions(StringRef Pass);
  void printReport(Module &M);

public:
  /// Where in a pass the current rewrite is, if its tracker can tell.
  std::string Place;

  /// Each instruction of the module had a tag, and no access has been bare.
  bool IsFullyTagged = false;

  TagTrace Trace;
  GlobalTagAudit Globals;

  /// Null unless `-carry-audit` or `-carry-trace` is given.
  static Audit *get(Context &C);
  static Audit *get(LLVMContext &Ctx) { return get(Context::get(Ctx)); }

  /// That which knows the origins of \p Tags, if any does.
  static Audit *of(TagSet Tags) {
    return Tags.getStorage()
               ? static_cast<Audit *>(bagOf(Tags).store().Owner.Audit.get())
               : nullptr;
  }

  /// Null for none, and for one of a set that has outlived its report.
  Origin *find(OriginID ID) {
    return ID && ID <= Origins.size() ? &Origins[ID - 1] : nullptr;
  }

  Origin *findOrigin(const Instruction &I, unsigned KindID, const MDNode *Node,
                     const MDNode *Set) const;
  OriginID originOf(const Instruction &I, unsigned KindID, const MDNode *Node,
                    const MDNode *Set) const override;
  MDNode *markOf(OriginID ID) const override;
  void outvoted(OriginID ID) override;

  void doubt(Origin &O, StringRef Why);

  Origin &addOrigin(const Function &F, StringRef Instruction, DebugLoc Location,
                    CarriedTag Tag);

  /// Gives an origin to each attachment in \p F that has none. A built-in kind
  /// cannot be wrapped, so its origin holds only while the IR stays as it is.
  void enroll(Function &F, const KindTable &Kinds, ModuleSlotTracker &MST,
              bool Wrap);

  /// Notes \p F for all that a set which was read as one tag holds.
  void noteInnerSet(const MDNode &Root, Fate F);

  Census censusOfIR(const Function &F, const KindTable &Kinds) const;

  /// Passes a verdict on what the last census of \p F had and \p Now lacks.
  void checkpoint(const Function &F, Census Now, StringRef Pass);

  /// The same for a pass that may move code between the functions.
  void checkpoint(MutableArrayRef<std::pair<const Function *, Census>> Now,
                  StringRef Pass, bool MayDeleteFunctions);

  /// For a tag on \p What, which is no instruction, and so in no census. With
  /// no \p Reason it is lost.
  void addGone(CarriedTag Tag, StringRef What, Value *Function,
               StringRef FunctionName, StringRef Pass, StringRef Reason);

  void addArrived(CarriedTag Tag) { newOrigin(nullptr, "", "", Tag); }

  bool hasCensusOf(const Function &F) const;

  void addBare(BareAccess Access) { BareAccesses.push_back(std::move(Access)); }
  void sawKind(StringRef Kind) { SeenKinds.insert(Kind); }

  /// Passes have run since the last report.
  void beginRun() { HasReportDue = true; }
  bool hasReportDue() const { return HasReportDue; }

  /// Takes the marks of enroll() out of the IR.
  void unwrap(Module &M);

  /// From here on the machine code counts, and not the IR. A selector that
  /// starts afresh after another has failed calls this again.
  void beginMachineCode(const Function &F, Census Entering);
  void markMachineCode(const Function &F) { ledgerOf(F).IsMachineCode = true; }
  bool isMachineCode(const Function &F) const;

  /// Prints the summary, emits the remarks, and forgets the module.
  void report(Module &M);
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_TAGAUDIT_H
