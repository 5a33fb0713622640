//===- MachineClaimGuard.cpp - Claims around machine passes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MachineClaimGuard.h"
#include "Core/Storage/MachineRoles.h"
#include "MachineTagTracker.h"

using namespace llvm;
using namespace llvm::carry;

/// A search that goes further gives up, and the claim is dropped.
static constexpr unsigned MostBlocks = 64;

static bool isClaimed(const MachineInstr &MI) {
  return votes(MI.getTags()) && partsOf(MI.getTags()).AccessClaims &&
         isAccess(MI) && !MI.isBundle();
}

static hash_code operationOf(const MachineInstr &MI) {
  hash_code Hash =
      hash_combine(MI.getOpcode(), hash_combine_range(MI.memoperands()));
  for (const MachineOperand &MO : MI.explicit_operands())
    if (!MO.isRegMask() && !MO.isMBB() && !(MO.isReg() && MO.isDef()))
      Hash = hash_combine(Hash, MO);
  return Hash;
}

MachineClaimGuard::Notes MachineClaimGuard::takeNotes() const {
  Notes Now;
  for (const MachineBasicBlock &MBB : MF) {
    unsigned NumCalls = 0;
    for (const MachineInstr &MI : MBB.instrs()) {
      if (isClaimed(MI))
        Now.Accesses.push_back({&MI, MI.getTags(), unsigned(Now.Blocks.size()),
                                NumCalls, operationOf(MI)});
      NumCalls += MI.getDesc().isCall() && !MI.getDesc().isReturn();
    }
    Now.Blocks.push_back(
        {&MBB, NumCalls, unsigned(Now.Edges.size()), MBB.succ_size()});
    append_range(Now.Edges, MBB.successors());
  }
  return Now;
}

void MachineClaimGuard::keep(Notes Now) {
  Old = std::move(Now);
  OldIndex.reset();
  Explained.clear();
  Merged.clear();
  Deleted.clear();
  HasNotes = true;
}

void MachineClaimGuard::note() { keep(takeNotes()); }

MachineClaimGuard::Index &MachineClaimGuard::index() {
  if (OldIndex)
    return *OldIndex;
  OldIndex.emplace();
  for (auto [Number, B] : enumerate(Old.Blocks))
    OldIndex->Blocks[B.MBB] = Number;
  for (const Access &A : Old.Accesses) {
    OldIndex->Accesses[A.MI] = &A;
    AttachmentWalk().visit(partsOf(A.Tags).AccessClaims,
                           [&](const Attachment &Claim) {
                             OldIndex->Claims[&Claim].push_back(&A);
                           });
  }
  return *OldIndex;
}

void MachineClaimGuard::deleting(const MachineInstr &MI) {
  Explained.erase(&MI);
  Merged.erase(&MI);
  if (isClaimed(MI))
    Deleted.insert(&MI);
}

void MachineClaimGuard::deleting(const MachineBasicBlock &MBB) {
  if (std::optional<unsigned> Number = oldBlockOf(&MBB))
    Old.Blocks[*Number].MBB = nullptr;
}

std::optional<unsigned>
MachineClaimGuard::oldBlockOf(const MachineBasicBlock *MBB) {
  auto Found = index().Blocks.find(MBB);
  if (Found == index().Blocks.end() || !Old.Blocks[Found->second].MBB)
    return std::nullopt;
  return Found->second;
}

/// Whether each old path from the block \p From came to \p Was, past no more
/// calls than are before the access now.
bool MachineClaimGuard::alwaysLedTo(unsigned From, const Access &Was,
                                    unsigned CallsBefore) {
  SmallVector<std::pair<unsigned, unsigned>, 8> Pending = {{From, 0}};
  // A cycle uses up the steps.
  for (unsigned Steps = 0; !Pending.empty(); ++Steps) {
    auto [At, Calls] = Pending.pop_back_val();
    if (At == Was.Block) {
      if (Calls + Was.CallsBefore > CallsBefore)
        return false;
      continue;
    }
    const Block &B = Old.Blocks[At];
    if (!B.NumEdges || Steps >= MostBlocks)
      return false;
    for (auto *To : ArrayRef(Old.Edges).slice(B.FirstEdge, B.NumEdges))
      Pending.push_back({index().Blocks.lookup(To), Calls + B.NumCalls});
  }
  return true;
}

/// Whether each path to \p MBB comes through \p Above.
static bool isBelow(const MachineBasicBlock &MBB,
                    const MachineBasicBlock *Above) {
  SmallSetVector<const MachineBasicBlock *, 8> Seen;
  Seen.insert(&MBB);
  for (size_t Next = 0; Next != Seen.size(); ++Next) {
    if (Seen[Next] == Above)
      continue;
    if (Seen[Next]->isEntryBlock() || Next >= MostBlocks)
      return false;
    Seen.insert_range(Seen[Next]->predecessors());
  }
  return true;
}

bool MachineClaimGuard::runsOnlyWhereItRan(const MachineBasicBlock &MBB,
                                           unsigned CallsBefore,
                                           const Access &Was) {
  const MachineBasicBlock *Home = Old.Blocks[Was.Block].MBB;
  if (&MBB == Home)
    return CallsBefore >= Was.CallsBefore;
  if (Home && isBelow(MBB, Home))
    return true;
  // A new block counts as the old one that it leads to, or was split from.
  for (bool IsForward : {true, false}) {
    const MachineBasicBlock *At = &MBB;
    for (unsigned Steps = 0; At && !oldBlockOf(At); ++Steps)
      At = Steps == MostBlocks ? nullptr
           : IsForward         ? At->getSingleSuccessor()
                               : At->getSinglePredecessor();
    if (At && alwaysLedTo(*oldBlockOf(At), Was, CallsBefore))
      return true;
  }
  return false;
}

/// A block before \p MBB could go elsewhere, and now always goes here.
bool MachineClaimGuard::hasLostItsGuard(const MachineBasicBlock &MBB) {
  std::optional<unsigned> Own = oldBlockOf(&MBB);
  return Own && any_of(MBB.predecessors(), [&](const MachineBasicBlock *From) {
           std::optional<unsigned> Was = oldBlockOf(From);
           return Was && From->succ_size() == 1 &&
                  Old.Blocks[*Was].NumEdges > 1 &&
                  !alwaysLedTo(*Was, {nullptr, {}, *Own, 0, {}}, ~0u);
         });
}

void MachineClaimGuard::merging(const MachineInstr &Kept) {
  if (!HasNotes || !isClaimed(Kept) || !Kept.getParent())
    return;
  const Access *Was =
      Deleted.contains(&Kept) ? nullptr : index().Accesses.lookup(&Kept);
  const MachineBasicBlock &MBB = *Kept.getParent();
  unsigned Calls =
      count_if(make_range(MBB.instr_begin(), Kept.getIterator()),
               [](const MachineInstr &MI) { return MI.getDesc().isCall(); });
  // It may have been hoisted already.
  if (!Was || runsOnlyWhereItRan(MBB, Calls, *Was))
    Merged.insert(&Kept);
}

StringRef MachineClaimGuard::whyDoubt(const Access &Now, bool IsReviewed) {
  const MachineInstr &MI = *Now.MI;
  const Access *Same =
      Deleted.contains(&MI) ? nullptr : index().Accesses.lookup(&MI);
  bool IsExplained = Explained.contains(&MI);
  if (Merged.contains(&MI))
    return "";
  if (!IsReviewed && !IsExplained && !Same)
    return "the claim is dropped: the pass does not say what a new access "
           "stands for";
  if (!IsReviewed && !IsExplained && Same->Operation != Now.Operation)
    return "the claim is dropped: the pass changed the access or its operands";

  auto IsRight = [&](const Access *Was) {
    // A reviewed pass deletes a block only to join it to the one before it.
    return (IsReviewed && !Old.Blocks[Was->Block].MBB) ||
           runsOnlyWhereItRan(*MI.getParent(), Now.CallsBefore, *Was);
  };
  bool Holds = Same && IsRight(Same);
  // A new access shares the attachments of those that it was made from.
  if (!Same)
    AttachmentWalk().visit(partsOf(Now.Tags).AccessClaims,
                           [&](const Attachment &Claim) {
                             auto Found = index().Claims.find(&Claim);
                             Holds = Holds || Found == index().Claims.end() ||
                                     any_of(Found->second, IsRight);
                           });
  if (Holds && (IsReviewed || !hasLostItsGuard(*MI.getParent())))
    return "";
  return "the claim is dropped: the access may run where it did not";
}

bool MachineClaimGuard::isUnchanged(const Notes &Now) const {
  auto IsSameAccess = [](const Access &A, const Access &B) {
    return std::tie(A.MI, A.Block, A.CallsBefore, A.Operation) ==
           std::tie(B.MI, B.Block, B.CallsBefore, B.Operation);
  };
  auto IsSameBlock = [](const Block &A, const Block &B) {
    return A.MBB == B.MBB && A.NumEdges == B.NumEdges;
  };
  return Now.Accesses.empty() ||
         (Deleted.empty() &&
          std::equal(Now.Accesses.begin(), Now.Accesses.end(),
                     Old.Accesses.begin(), Old.Accesses.end(), IsSameAccess) &&
          std::equal(Now.Blocks.begin(), Now.Blocks.end(), Old.Blocks.begin(),
                     Old.Blocks.end(), IsSameBlock));
}

bool MachineClaimGuard::judge(bool IsReviewed) {
  Notes Now = takeNotes();
  bool HasDropped = false;
  if (!isUnchanged(Now))
    for (const Access &A : Now.Accesses)
      if (StringRef Why = whyDoubt(A, IsReviewed); !Why.empty()) {
        MachineTagTracker::store(const_cast<MachineInstr &>(*A.MI),
                                 doubted(A.Tags, Why));
        HasDropped = true;
      }
  keep(HasDropped ? takeNotes() : std::move(Now));
  return HasDropped;
}
