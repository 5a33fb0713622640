//===- MovedValues.cpp - Tags and names of moved values -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MovedValues.h"
#include "Core/Storage/OtherTags.h"
#include "MachineTagTracker.h"
#include "ValueGraph.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include <map>

using namespace llvm;
using namespace llvm::carry;

/// A value that has more IDs, or comes from more places, gets no name.
static constexpr size_t MostIDs = 8, MostPlaces = 64;

namespace {
class MovedValues {
  using ValueID = ValueGraph::ValueID;
  using Values = ValueSources::Values;

  MachineTagTracker &Tracker;
  const ValueSources &Sources;
  Store &In;
  ValueGraph Graph;
  DenseMap<ValueID, Values> Results;
  /// How many joins wait for those before them.
  unsigned Depth = 0;

  Values resultsOf(ValueID Source);
  Values phisAt(ValueID Join);
  Bag ownTagsOf(ValueID Value);
  SmallVector<ValueID, 4> movesInto(ValueID Join);
  SmallVector<Metadata *, 4> namesOf(ValueID Value);

public:
  MovedValues(MachineFunction &MF, const ValueSources &Sources)
      : Tracker(*MF.getTagTracker()), Sources(Sources),
        In(Context::get(MF.getFunction().getContext()).Lasting), Graph(MF) {}

  void spreadTags();
  void addNames();
};
} // namespace

/// Sees the inputs of joins, and those of the joins behind them, until \p Visit
/// says that it knows one. False if they are too many.
static bool searchInputs(ValueGraph &Graph, ValueGraph::ValueID Root,
                         function_ref<bool(ValueGraph::ValueID)> Visit) {
  SmallSetVector<ValueGraph::ValueID, 8> Seen;
  Seen.insert(Root);
  for (size_t Next = 0; Next != Seen.size(); ++Next) {
    if (Next == MostPlaces)
      return false;
    if (!Visit(Seen[Next]))
      for (ValueGraph::ValueID Input : Graph.Nodes[Seen[Next]].Inputs)
        Seen.insert(Graph.sourceOf(Input));
  }
  return true;
}

/// A phi has no code once its copies are coalesced. It is known by its inputs.
MovedValues::Values MovedValues::phisAt(ValueID Join) {
  const BasicBlock *BB = Graph.Nodes[Join].Join->getBasicBlock();
  if (!BB || BB->phis().empty())
    return {};
  SmallPtrSet<const Value *, 8> Inputs;
  for (ValueID Input : Graph.Nodes[Join].Inputs)
    if (ValueID Source = Graph.sourceOf(Input); Source != Join)
      Inputs.insert_range(resultsOf(Source));

  Values Best;
  size_t BestCount = 1;
  for (const PHINode &Phi : BB->phis()) {
    // The code that makes a constant for it has its tags.
    size_t Count = Inputs.contains(&Phi);
    for (const Value *Incoming : Phi.incoming_values())
      Count += Inputs.contains(Incoming);
    if (Count > std::exchange(BestCount, std::max(Count, BestCount)))
      Best.clear();
    if (Count == BestCount)
      Best.push_back(&Phi);
  }
  return Best.size() == 1 ? Best : Values();
}

MovedValues::Values MovedValues::resultsOf(ValueID Source) {
  if (auto Known = Results.find(Source); Known != Results.end())
    return Known->second;
  if (const MachineInstr *Def = Graph.Nodes[Source].Def)
    return Results[Source] = Sources.resultsOf(*Def);
  if (Depth == MostPlaces)
    return {};
  Results[Source] = {};
  ++Depth;
  Values Phis = phisAt(Source);
  --Depth;
  return Results[Source] = Phis;
}

/// The tags of `value` kinds that enter at \p Value.
Bag MovedValues::ownTagsOf(ValueID Value) {
  const ValueGraph::Node &Node = Graph.Nodes[Value];
  SmallVector<TagSet, 2> Sets;
  if (!Sources.knowsIR() && Node.Def && Node.Inputs.empty())
    Sets.push_back(Node.Def->getTags());
  if (Node.Def || Graph.sourceOf(Value) == Value)
    for (const Instruction *I : resultsOf(Value)) {
      Sets.push_back(Sources.tagsOf(*I));
      // These take no code, and leave the value's bits where they are.
      for (const User *U : I->users())
        if (isa<TruncInst, BitCastInst, PtrToIntInst, IntToPtrInst, FreezeInst>(
                U))
          Sets.push_back(Sources.tagsOf(*cast<Instruction>(U)));
    }

  Bag Own;
  for (TagSet Set : Sets)
    for (const Attachment *A : attachmentsOf(Set))
      // With no origin, since the audit follows the work and not the value.
      if (A->Kind->FollowsValue)
        Own = unite(Own, In.attach(*A->Kind, A->Node, /*Origin=*/0, A->Place));
  return Own;
}

/// The moves that bring a join its values. They are the copies of its phi.
SmallVector<ValueGraph::ValueID, 4> MovedValues::movesInto(ValueID Join) {
  SmallVector<ValueID, 4> Moves;
  SmallSetVector<ValueID, 8> Joins;
  Joins.insert(Join);
  for (size_t Next = 0; Next != Joins.size(); ++Next)
    for (ValueID Input : Graph.Nodes[Joins[Next]].Inputs)
      if (Graph.Nodes[Input].Def)
        Moves.push_back(Input);
      else if (Graph.sourceOf(Input) != Input)
        Joins.insert(Input);
  return Moves;
}

void MovedValues::spreadTags() {
  size_t Count = Graph.Nodes.size();
  std::vector<SmallVector<ValueID, 2>> Users(Count);
  for (auto [ID, Node] : enumerate(Graph.Nodes))
    for (ValueID Input : Node.Inputs)
      Users[Input].push_back(ID);
  std::vector<bool> IsMoved(Count);
  for (const ValueGraph::Move &Move : Graph.Moves)
    IsMoved[Move.Value] = true;

  std::vector<Bag> Tags(Count);
  std::vector<size_t> LastReachedBy(Count, Count);
  for (ValueID Start = 0; Start != Count; ++Start) {
    Bag Own =
        IsMoved[Start] || !Users[Start].empty() ? ownTagsOf(Start) : Bag();
    if (Own && Graph.Nodes[Start].Join)
      for (ValueID Move : movesInto(Start))
        Tags[Move] = unite(Tags[Move], Own);
    for (SmallVector<ValueID, 8> Pending = {Start}; Own && !Pending.empty();) {
      ValueID Next = Pending.pop_back_val();
      if (std::exchange(LastReachedBy[Next], Start) == Start)
        continue;
      if (IsMoved[Next])
        Tags[Next] = unite(Tags[Next], Own);
      append_range(Pending, Users[Next]);
    }
  }

  for (const ValueGraph::Move &Move : Graph.Moves) {
    SetParts Parts = partsOf(Move.MI->getTags());
    Parts.Beside = unite(Parts.Beside, Tags[Move.Value]);
    MachineTagTracker::store(*Move.MI, makeSet(In, Parts));
  }
}

/// An instruction has the IDs of all that was folded into it. IDs count up in a
/// function, so the last from each function is that of a result.
static SmallVector<Metadata *, 4> namesOfResult(TagSet Tags) {
  constexpr uint64_t LongestFunction = 1 << 24;
  std::map<uint64_t, Metadata *> All;
  for (MDNode *Name : Tags.nodes(NamingKind))
    for (Metadata *Operand : Name->operands())
      if (auto *ID = mdconst::dyn_extract_or_null<ConstantInt>(Operand))
        All[ID->getLimitedValue()] = Operand;
  SmallVector<Metadata *, 4> Last;
  for (auto It = All.begin(); It != All.end(); ++It)
    if (auto Next = std::next(It);
        Next == All.end() || Next->first - It->first > LongestFunction)
      Last.push_back(It->second);
  return Last;
}

SmallVector<Metadata *, 4> MovedValues::namesOf(ValueID Value) {
  SmallSetVector<Metadata *, 4> Names;
  bool IsWhole = searchInputs(Graph, Value, [&](ValueID Source) {
    Values Found = resultsOf(Source);
    for (const Instruction *I : Found)
      Names.insert_range(namesOfResult(Sources.tagsOf(*I)));
    return !Found.empty();
  });
  if (!IsWhole || Names.size() > MostIDs)
    return {};
  return Names.takeVector();
}

void MovedValues::addNames() {
  DenseMap<ValueID, SmallVector<Metadata *, 4>> Names;
  for (const ValueGraph::Move &Move : Graph.Moves) {
    SetParts Parts = partsOf(Move.MI->getTags());
    const Attachment *Reason = Parts.Reason.asAttachment();
    if (Move.IsFolded || !Reason || Reason->Node->getNumOperands() != 1)
      continue;
    auto [Entry, IsNew] = Names.try_emplace(Graph.sourceOf(Move.Value));
    if (IsNew)
      Entry->second = namesOf(Entry->first);
    SmallVector<Metadata *, 4> Operands = {Reason->Node->getOperand(0)};
    Operands.append(Entry->second);
    MDNode *Named = MDNode::get(Reason->Node->getContext(), Operands);
    Parts.Reason = partsOf(Tracker.Reasons->setOf(Named)).Reason;
    MachineTagTracker::store(*Move.MI, makeSet(In, Parts));
  }
}

void carry::tagMovedValues(MachineFunction &MF, const ValueSources &Sources) {
  MovedValues Moved(MF, Sources);
  const KindTable &Kinds = *MF.getTagTracker()->Kinds;
  if (Kinds.usedPolicies().FollowsValue)
    Moved.spreadTags();
  if (Kinds.reasons() && Kinds.find(NamingKind))
    Moved.addNames();
}
