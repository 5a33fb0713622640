//===- LoopTagTracker.cpp - Loop tags in IR passes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopTagTracker.h"
#include "Core/Audit/TagAudit.h"
#include "LoopPasses.h"
#include "ReusedNodes.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/GenericLoopInfoImpl.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;

/// LoopInfo is in a library that depends on this one.
class carry::FoundLoop : public LoopBase<BasicBlock, FoundLoop> {
public:
  explicit FoundLoop(BasicBlock *Header) : LoopBase(Header) {}
};

class carry::LoopForest : public LoopInfoBase<BasicBlock, FoundLoop> {
public:
  explicit LoopForest(Function &F) { analyze(DominatorTree(F)); }
};

bool LoopTagTracker::isNeeded(const Module &M, const KindTable &Kinds,
                              StringRef OtherProperty) {
  return (!Kinds.empty() && mayMention(M.getContext(), LoopTagProperty)) ||
         (!OtherProperty.empty() && mayMention(M.getContext(), OtherProperty));
}

namespace {

struct LoopState {
  LoopTagTracker *Tracker = nullptr;

  /// What a loop ID with tags was made from, so that taking them out again
  /// gives back the very same nodes.
  struct IDParts {
    MDNode *Untagged;
    MDNode *Record;
  };
  DenseMap<const MDNode *, IDParts> TaggedIDs;
  ReusedNodes Nodes;

  static LoopState &of(LLVMContext &Ctx) {
    return Context::get(Ctx).stateOf<LoopState>();
  }
};

} // namespace

LoopTagTracker::LoopTagTracker(Module &M, const KindTable &Kinds, Pipeline P,
                               StringRef OtherProperty)
    : Purpose(P), M(M), Kinds(Kinds), OtherProperty(OtherProperty),
      StampKind(M.getMDKindID(LoopStampKind)) {
  assert(!get(M.getContext()) && "A context has one run at a time");
  LoopState &State = LoopState::of(M.getContext());
  State.Tracker = this;
  State.Nodes.collect([&](MDNode *Node) { State.TaggedIDs.erase(Node); });
}

LoopTagTracker::~LoopTagTracker() {
  LoopState::of(M.getContext()).Tracker = nullptr;
}

LoopTagTracker *LoopTagTracker::get(LLVMContext &Ctx) {
  return Context::getIfExists(Ctx) ? LoopState::of(Ctx).Tracker : nullptr;
}

void LoopTagTracker::setVisible(const PassRun &Pass, bool Visible) {
  if (Visible)
    show(Pass.Extent, Pass.Name);
  else
    hide(Pass.Extent);
}

void LoopTagTracker::beginPass(const PassRun &Pass) {
  stampNewTerminators();
  if (Pass.IsForeign != areVisible())
    setVisible(Pass, Pass.IsForeign);
  Running.push_back({Pass.Name, Pass.IsForeign, NumNewTerminators});
}

void LoopTagTracker::endPass(const PassRun &Pass, bool DeletedItsUnit) {
  bool HasChanged =
      Running.pop_back_val().EarlierTerminators != NumNewTerminators;
  stampNewTerminators();
  if (HasChanged && changesIterationsUntold(Pass.Name))
    for (Function *F : Pass.Extent.definitions())
      for (BasicBlock &BB : *F)
        LoopStamp::of(BB).after("changed").putOn(BB);
  // To find all loops again after a pass on each would take quadratic time.
  if (!Pass.IsForeign && (!Pass.IsLoopPass || DeletedItsUnit))
    follow(Pass.Extent, Pass.Name);
  if (Pass.IsForeign != areVisible())
    setVisible(Pass, areVisible());
}

LoopTagTracker::StampedFunction *LoopTagTracker::find(const Function &F) const {
  StampedFunction *Found = StampedByAddress.lookup(&F);
  return Found && Found->Function ? Found : nullptr;
}

LoopTagTracker::StampedFunction &LoopTagTracker::stateOf(Function &F) {
  if (StampedFunction *Found = find(F))
    return *Found;
  MDNode *Home = LoopState::of(M.getContext()).Nodes.getDistinct(F, {});
  Stamped.push_back({&F, F.getName().str(), Home, {}});
  return *(StampedByAddress[&F] = &Stamped.back());
}

bool LoopTagTracker::isHidden(const Metadata *Property) const {
  if (std::optional<CarriedTag> Tag = parseLoopTag(Property))
    return Kinds.find(Tag->Kind);
  auto *Tuple = dyn_cast_or_null<MDTuple>(Property);
  return !OtherProperty.empty() && Tuple && Tuple->getNumOperands() &&
         Tuple->getOperand(0) && Tuple->getOperand(0).equalsStr(OtherProperty);
}

static MDNode *withTags(Function &F, MDNode *Untagged, MDNode &Record,
                        MDNode *History) {
  SmallVector<Metadata *, 8> Properties;
  if (Untagged && Untagged->getNumOperands())
    append_range(Properties, drop_begin(Untagged->operands()));
  append_range(Properties, Record.operands());
  if (History)
    Properties.push_back(History);
  LoopState &State = LoopState::of(F.getContext());
  MDNode *ID = State.Nodes.getLoopID(F, Properties);
  State.Nodes.noteUse(F, Untagged);
  State.Nodes.noteUse(F, &Record);
  State.TaggedIDs[ID] = {Untagged, &Record};
  return ID;
}

LoopTagTracker::Hidden LoopTagTracker::takeTagsOut(Instruction &Branch) {
  MDNode *ID = Branch.getMetadata(LLVMContext::MD_loop);
  if (!ID || !ID->getNumOperands() || ID->getOperand(0) != ID)
    return {};
  SmallVector<Metadata *, 4> Tags, Others;
  MDNode *History = nullptr;
  for (Metadata *Property : drop_begin(ID->operands()))
    if (isLoopHistory(Property))
      History = cast<MDNode>(Property);
    else
      (isHidden(Property) ? Tags : Others).push_back(Property);
  if (Tags.empty())
    return {};

  LLVMContext &Ctx = M.getContext();
  if (Audit *TheAudit = Audit::get(Ctx))
    for (Metadata *Property : Tags)
      if (std::optional<CarriedTag> Tag = parseLoopTag(Property))
        TheAudit->sawKind(Tag->Kind);
  Function &F = *Branch.getFunction();
  ReusedNodes &Nodes = LoopState::of(Ctx).Nodes;
  LoopState::IDParts &Parts = LoopState::of(Ctx).TaggedIDs[ID];
  if (!Parts.Record || !equal(Tags, Parts.Record->operands()))
    Parts = {Others.empty() ? nullptr : Nodes.getLoopID(F, Others),
             Nodes.getDistinct(F, Tags)};
  for (MDNode *Node : {ID, Parts.Untagged, Parts.Record})
    Nodes.noteUse(F, Node);
  Branch.setMetadata(LLVMContext::MD_loop, Parts.Untagged);
  // It was optimized while it had no history.
  if (!History && any_of(Others, isMarkOfTransformation))
    History = withStep(Ctx, nullptr, "changed");
  return {Parts.Record, History};
}

void LoopTagTracker::stamp(Function &F, const LoopForest &Loops,
                           const RecordOfLoop &Chosen) {
  StampedFunction &State = stateOf(F);
  State.Held.clear();
  for (BasicBlock &BB : F) {
    LoopStamp Stamp;
    if (const FoundLoop *L = Loops.getLoopFor(&BB))
      Stamp = LoopStamp(L->getLoopDepth(), Chosen.lookup(L).Record, *State.Home,
                        Chosen.lookup(L).History);
    if (Stamp.record())
      State.Held.insert(Stamp.record());
    BB.getTerminator()->setMetadata(StampKind, Stamp.node());
  }
}

void LoopTagTracker::hide(Function &F) {
  SmallMapVector<const Instruction *, Hidden, 4> RecordOfBranch;
  for (BasicBlock &BB : F)
    if (Hidden Taken = takeTagsOut(*BB.getTerminator()); Taken.Record)
      RecordOfBranch[BB.getTerminator()] = Taken;
  if (RecordOfBranch.empty())
    return;

  LoopForest Loops(F);
  RecordOfLoop Chosen;
  for (const FoundLoop *L : Loops.getLoopsInPreorder())
    for (const Instruction *Holder : tagHoldersOf(*L))
      if (auto [Record, History] = RecordOfBranch.lookup(Holder); Record)
        Chosen[L] = {uniteRecords(Chosen[L].Record, Record), History};
  stamp(F, Loops, Chosen);

  StampedFunction &State = stateOf(F);
  for (auto [Record, History] : make_second_range(RecordOfBranch))
    if (!State.Held.contains(Record) && !AccountedFor.contains(Record))
      reportGone(*Record, State, "the front end", /*IsLost=*/false);
}

/// Whether the blocks with the header's stamp still form a cycle of their own.
/// That loop was then joined to the one around it, and not removed.
static bool headerStillLoops(const FoundLoop &L) {
  BasicBlock *Header = L.getHeader();
  LoopStamp Own = LoopStamp::of(*Header);
  SmallSetVector<BasicBlock *, 8> Reached;
  Reached.insert(Header);
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (BasicBlock *To : successors(Reached[Next])) {
      if (To == Header)
        return true;
      if (LoopStamp Stamp = LoopStamp::of(*To);
          L.contains(To) && (!Stamp || Stamp == Own))
        Reached.insert(To);
    }
  return false;
}

void LoopTagTracker::follow(Function &F, const LoopForest &Loops,
                            StringRef Pass) {
  StampedFunction &State = stateOf(F);
  Records Before = State.Held, Seen = State.Held;
  for (BasicBlock &BB : F)
    if (MDNode *Record = LoopStamp::of(BB).record())
      Seen.insert(Record);

  DenseMap<const FoundLoop *, LoopStamp> Stamps;
  RecordOfLoop Chosen;
  bool HasUnknownLoop = false;
  for (const FoundLoop *L : Loops.getLoopsInPreorder()) {
    SmallVector<LoopStamp, 8> Native, Inlined, Around;
    SmallVector<Instruction *, 2> Holders = tagHoldersOf(*L);
    for (BasicBlock *BB : ownBlocksOf(*L)) {
      LoopStamp Stamp = LoopStamp::of(*BB);
      // An inlined loop that no longer loops has no latch of this one.
      if (Stamp && (Stamp.home() == State.Home ||
                    is_contained(Holders, BB->getTerminator())))
        (Stamp.home() == State.Home ? Native : Inlined).push_back(Stamp);
    }
    for (auto *Outer = L->getParentLoop(); Outer;
         Outer = Outer->getParentLoop())
      Around.push_back(Stamps.lookup(Outer));
    LoopStamp Stamp = chooseStamp(Native.empty() ? Inlined : Native, Around);
    Stamps[L] = Stamp;
    if (Stamp && Stamp.home() != State.Home)
      Stamp = Stamp.after(Pass.contains("Inliner") ? "inlined" : "copied");
    Chosen[L] = {Stamp.record(), Stamp.history()};
    if (LoopStamp First = LoopStamp::of(*L->getHeader());
        First.record() && !(First == Stamp) && headerStillLoops(*L))
      Chosen[L] = {uniteRecords(Stamp.record(), First.record()),
                   withStep(M.getContext(), Stamp.history(), "joined")};
    HasUnknownLoop |= !Stamp;
  }
  stamp(F, Loops, Chosen);

  for (MDNode *Record : Seen)
    if (!State.Held.contains(Record) && !Merged.contains(Record))
      reportGone(*Record, State, Pass,
                 HasUnknownLoop && Before.contains(Record));
}

static bool hasTaggedLoop(const Function &F) {
  return any_of(
      F, [](const BasicBlock &BB) { return LoopStamp::of(BB).record(); });
}

void LoopTagTracker::show(Function &F, StringRef Pass) {
  if (find(F) || hasTaggedLoop(F)) {
    LoopForest Loops(F);
    follow(F, Loops, Pass);
    DenseMap<std::tuple<MDNode *, MDNode *, MDNode *>, MDNode *> TaggedIDs;
    for (const FoundLoop *L : Loops.getLoopsInPreorder())
      if (LoopStamp Stamp = LoopStamp::of(*L->getHeader()); Stamp.record())
        for (Instruction *Holder : tagHoldersOf(*L)) {
          MDNode *Untagged = Holder->getMetadata(LLVMContext::MD_loop);
          MDNode *&Tagged =
              TaggedIDs[{Untagged, Stamp.record(), Stamp.history()}];
          if (!Tagged)
            Tagged = withTags(F, Untagged, *Stamp.record(), Stamp.history());
          Holder->setMetadata(LLVMContext::MD_loop, Tagged);
        }
    StampedFunction &State = stateOf(F);
    AccountedFor.insert(State.Held.begin(), State.Held.end());
    State.Held.clear();
    StampedByAddress.erase(&F);
  }
  for (Instruction &I : instructions(F))
    I.setMetadata(StampKind, nullptr);
}

void LoopTagTracker::hide(const PassExtent &Extent) {
  for (Function *F : Extent.definitions())
    hide(*F);
}

void LoopTagTracker::follow(const PassExtent &Extent, StringRef Pass) {
  if (std::exchange(MayHaveNewLoops, false))
    for (Function *F : Extent.definitions())
      if (find(*F) || hasTaggedLoop(*F))
        follow(*F, LoopForest(*F), Pass);
}

void LoopTagTracker::show(const PassExtent &Extent, StringRef Pass) {
  for (Function *F : Extent.definitions())
    show(*F, Pass);
  if (!Extent.isWholeModule())
    return;
  // What is still held was in a function that is deleted.
  for (StampedFunction &State : Stamped)
    for (MDNode *Record : State.Held)
      if (!AccountedFor.contains(Record))
        reportGone(*Record, State, Pass, /*IsLost=*/false);
  Stamped.clear();
  StampedByAddress.clear();
}

void LoopTagTracker::reportGone(MDNode &Record, const StampedFunction &From,
                                StringRef Pass, bool IsLost) {
  AccountedFor.insert(&Record);
  Audit *TheAudit = Audit::get(M.getContext());
  for (const CarriedTag &Tag : tagsOfLoopProperties(M, &Record).tags()) {
    if (!IsLost)
      addRemovedLoop(M, {Tag, From.Name, Pass});
    if (TheAudit)
      TheAudit->addGone(Tag, "loop", From.Function, From.Name, Pass,
                        IsLost ? ""
                        : From.Function
                            ? whyLoopIsGone(Pass)
                            : "the loop was removed with its function");
  }
}

void LoopTagTracker::erasing(Instruction &I) {
  if (!I.isTerminator())
    return;
  MayHaveNewLoops = true;
  if (MDNode *Stamp = I.getMetadata(StampKind))
    Bequests.push_back({I.getParent(), Stamp});
}

void LoopTagTracker::copy(BasicBlock &To, LoopStamp From) {
  if (From)
    Bequests.push_back({&To, From.node()});
}

MDNode *LoopTagTracker::uniteRecords(MDNode *A, MDNode *B) {
  if (!A || !B || A == B)
    return A ? A : B;
  MDNode *&Both = Unions[{A, B}];
  if (!Both) {
    SmallSetVector<Metadata *, 4> Properties;
    for (MDNode *Side : {A, B}) {
      Properties.insert(Side->op_begin(), Side->op_end());
      AccountedFor.insert(Side);
      Merged.insert(Side);
    }
    Both = MDNode::getDistinct(M.getContext(), Properties.getArrayRef());
  }
  return Both;
}

void LoopTagTracker::merge(BasicBlock &Kept, const BasicBlock &Equal) {
  LoopStamp Theirs = LoopStamp::of(Equal);
  if (!Theirs.record())
    return;
  LoopStamp Both(Theirs.depth(),
                 uniteRecords(LoopStamp::of(Kept).record(), Theirs.record()),
                 *stateOf(*Kept.getParent()).Home, Theirs.history());
  Kept.getTerminator()->setMetadata(StampKind, Both.node());
}

void LoopTagTracker::stampNewTerminators() {
  for (auto &[Block, Stamp] : Bequests) {
    auto *BB = cast_or_null<BasicBlock>(Block);
    Instruction *End = BB ? versions::terminatorOrNull(*BB) : nullptr;
    if (End && !End->getMetadata(StampKind))
      End->setMetadata(StampKind, Stamp);
  }
  Bequests.clear();
}
