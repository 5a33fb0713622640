//===- TagAudit.cpp - Accounts for each tag -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagAudit.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::carry;

void Origin::note(Fate F) { note(F, ""); }

void Origin::note(Fate F, const Twine &Where) {
  // That a claim was dropped explains all that became of it.
  auto Weight = [](Fate Of) {
    return std::pair(Of == Fate::Outvoted || Of == Fate::Doubted, Of);
  };
  if (Weight(F) < Weight(Noted))
    return;
  Noted = F;
  NotedPlace = Where.str();
}

void Origin::judge(Fate F, const llvm::Function &In, StringRef By) {
  if (IsPartlyDropped)
    return;
  IsPartlyDropped |= F == Fate::Outvoted || F == Fate::Doubted;
  Verdict = F;
  Function = const_cast<llvm::Function *>(&In);
  FunctionName = In.getName();
  Pass = By;
  Place = NotedPlace;
}

bool Origin::arrived() const {
  return !IsPartlyLost && !IsPartlyDropped &&
         (NumFunctionsHolding || Verdict <= Fate::Outlined);
}

void carry::note(TagSet Tags, Fate F) { note(Tags, F, ""); }

void carry::note(TagSet Tags, Fate F, const Twine &Where) {
  Audit *TheAudit = Audit::of(Tags);
  if (!TheAudit)
    return;
  AttachmentWalk().visit(Tags, [&](const Attachment &A) {
    if (Origin *O = TheAudit->find(A.Origin))
      O->note(F, Where);
    else
      TheAudit->noteInnerSet(*A.Node, F);
  });
}

TagSet carry::doubted(TagSet Tags, StringRef Why) {
  if (Audit *TheAudit = Audit::of(Tags))
    AttachmentWalk().visit(claimsOf(Tags), [&](const Attachment &A) {
      if (Origin *O = TheAudit->find(A.Origin))
        TheAudit->doubt(*O, Why);
    });
  return withoutClaims(Tags);
}

void carry::doubt(Instruction &I, const KindTable &Kinds, StringRef Why) {
  if (!hasClaims(I, Kinds) || roleOf(I) != Role::Access)
    return;
  doubted(readPackedTags(Context::get(I.getContext()).Scratch, I, Kinds), Why);
  for (auto [Kind, Node] : Kinds.attachedTo(I))
    if (Kind->IsClaim)
      I.setMetadata(Kind->ID, nullptr);
}

void Audit::doubt(Origin &O, StringRef Why) {
  if (O.IsPartlyDropped || O.Noted == Fate::Doubted)
    return;
  O.note(Fate::Doubted);
  O.Reason = Why;
  Doubted.push_back(&O);
}

void Audit::outvoted(OriginID ID) {
  if (Origin *O = find(ID))
    O->note(Fate::Outvoted, Place);
}

void Audit::noteInnerSet(const MDNode &Root, Fate F) {
  SmallVector<const MDNode *, 8> Pending = {&Root};
  while (!Pending.empty()) {
    const MDNode *Node = Pending.pop_back_val();
    if (!isSet(*Node) || !NotedSets.insert({Node, unsigned(F)}).second)
      continue;
    if (Origin *O = ByWrapper.lookup(Node))
      O->note(F);
    for (const MDOperand &Operand : Node->operands())
      if (auto *Member = dyn_cast_or_null<MDNode>(Operand))
        Pending.push_back(Member);
  }
}

void Census::add(TagSet Tags, bool OnAccess) {
  Walks[OnAccess].visit(Tags, [&](const Attachment &A) {
    if (Origin *O = Audit::of(Tags)->find(A.Origin))
      add(*O, OnAccess);
  });
}

Origin &Audit::newOrigin(Value *F, StringRef FunctionName,
                         StringRef Instruction, CarriedTag Tag) {
  Origin &O = Origins.emplace_back();
  O.ID = Origins.size();
  O.Function = F;
  O.FunctionName = FunctionName;
  O.Instruction = Instruction;
  O.Tag = Tag;
  sawKind(Tag.Kind);
  Trace.consider(O);
  return O;
}

Origin &Audit::addOrigin(const Function &F, StringRef Instruction,
                         DebugLoc Location, CarriedTag Tag) {
  Origin &O = newOrigin(const_cast<Function *>(&F), F.getName(),
                        Instruction.trim(), Tag);
  O.Location = std::move(Location);
  return O;
}

void Audit::addGone(CarriedTag Tag, StringRef What, Value *Function,
                    StringRef FunctionName, StringRef Pass, StringRef Reason) {
  Origin &O = newOrigin(Function, FunctionName, What, Tag);
  O.Verdict = Reason.empty() ? Fate::Lost : Fate::Removed;
  O.Pass = Pass;
  O.Reason = Reason;
}

void Audit::enroll(Function &F, const KindTable &Kinds, ModuleSlotTracker &MST,
                   bool Wrap) {
  LLVMContext &Ctx = F.getContext();
  // A pack that many instructions share is enrolled once.
  MappedSets Packs;
  for (Instruction &I : instructions(F))
    for (const auto &Attached : Kinds.attachedTo(I)) {
      const KindInfo &Kind = *Attached.first;
      if (Kind.isReason() || ByWrapper.contains(Attached.second))
        continue;
      std::string Text;
      auto Enroll = [&](MDNode *Node, MDNode *Set) {
        if (Origin *O = findOrigin(I, Kind.ID, Node, Set))
          return Wrap ? O->Wrapper : Node;
        if (Text.empty()) {
          raw_string_ostream OS(Text);
          I.print(OS, MST);
        }
        Origin &O = addOrigin(F, Text, I.getDebugLoc(), {Kind.Name, Node});
        if (!Wrap) {
          Unwrapped[{&I, Kind.ID, Node}] = &O;
          return Node;
        }
        O.Wrapper =
            MDNode::getDistinct(Ctx, {MDString::get(Ctx, SetMarker), Node});
        ByWrapper[O.Wrapper] = &O;
        return O.Wrapper;
      };
      MDNode *Marked = mapMembers(*Attached.second, Kind, Packs, Enroll);
      if (Wrap && Marked != Attached.second)
        I.setMetadata(Kind.ID, Marked);
    }
}

Origin *Audit::findOrigin(const Instruction &I, unsigned KindID,
                          const MDNode *Node, const MDNode *Set) const {
  if (Origin *O = ByWrapper.lookup(Set))
    return O;
  return Unwrapped.lookup({&I, KindID, Node});
}

OriginID Audit::originOf(const Instruction &I, unsigned KindID,
                         const MDNode *Node, const MDNode *Set) const {
  Origin *O = findOrigin(I, KindID, Node, Set);
  return O ? O->ID : 0;
}

MDNode *Audit::markOf(OriginID ID) const {
  assert(ID && ID <= Origins.size() && "The set has outlived its report");
  return Origins[ID - 1].Wrapper;
}

Census Audit::censusOfIR(const Function &F, const KindTable &Kinds) const {
  Census Now;
  SmallPtrSet<MDNode *, 32> Seen[2];
  for (const Instruction &I : instructions(F))
    for (const auto &Attached : Kinds.attachedTo(I)) {
      bool OnAccess = roleOf(I) == Role::Access;
      auto Add = [&](MDNode *Node, MDNode *Set) {
        if (Origin *O = findOrigin(I, Attached.first->ID, Node, Set))
          Now.add(*O, OnAccess);
      };
      if (Origin *Only = ByWrapper.lookup(Attached.second))
        Now.add(*Only, OnAccess);
      else
        forEachNewMember(Attached.second, Seen[OnAccess], Add);
    }
  return Now;
}

void Audit::unwrap(Module &M) {
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  MappedSets Packs;
  auto Itself = [](MDNode *Node, MDNode *) { return Node; };
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (auto [Kind, Attached] : Kinds->custom().attachedTo(I))
        I.setMetadata(Kind->ID, mapMembers(*Attached, *Kind, Packs, Itself));
}

Audit::Ledger &Audit::ledgerOf(const Function &F) {
  Ledger &Found = Ledgers[&F];
  Found.Function = const_cast<Function *>(&F);
  return Found;
}

bool Audit::hasCensusOf(const Function &F) const {
  auto Found = Ledgers.find(&F);
  return Found != Ledgers.end() && Found->second.Function;
}

void Audit::closeLedgersOfDeletedFunctions(StringRef Pass) {
  // Not erased at once: from LLVM 23 on, that moves other entries.
  SmallVector<decltype(Ledgers)::key_type> Closed;
  for (auto &Entry : Ledgers) {
    auto *F = dyn_cast_or_null<Function>(Entry.second.Function);
    if (F && !F->isDeclarationForLinker())
      continue;
    for (Origin *O : make_first_range(Entry.second.IsOnAccess))
      if (--O->NumFunctionsHolding == 0 && O->Verdict == Fate::Unknown) {
        O->Verdict = Fate::Unreachable;
        O->Pass = Pass;
      }
    Closed.push_back(Entry.first);
  }
  for (auto Key : Closed)
    Ledgers.erase(Key);
}

void Audit::checkpoint(const Function &F, Census Now, StringRef Pass) {
  std::pair<const Function *, Census> Only(&F, std::move(Now));
  checkpoint(Only, Pass, /*MayDeleteFunctions=*/false);
}

void Audit::checkpoint(MutableArrayRef<std::pair<const Function *, Census>> Now,
                       StringRef Pass, bool MayDeleteFunctions) {
  for (auto &[F, Held] : Now)
    for (Origin *O : make_first_range(Held.IsOnAccess))
      ++O->NumFunctionsHolding;
  NotedSets.clear();
  if (MayDeleteFunctions)
    closeLedgersOfDeletedFunctions(Pass);

  for (Origin *O : std::exchange(Doubted, {})) {
    auto Holder = find_if(Now, [&](const auto &Entry) {
      return ledgerOf(*Entry.first).IsOnAccess.contains(O);
    });
    if (!Now.empty() && !O->IsPartlyLost)
      O->judge(Fate::Doubted, *(Holder == Now.end() ? Now[0] : *Holder).first,
               Pass);
  }

  SmallPtrSet<Origin *, 8> Moved;
  for (auto &[F, Held] : Now) {
    Ledger &Last = ledgerOf(*F);
    for (Origin *O : make_first_range(Last.IsOnAccess)) {
      assert(O->NumFunctionsHolding && "Each ledger counts as one holder");
      --O->NumFunctionsHolding;
    }
    if (Now.size() > 1)
      for (Origin *O : make_first_range(Held.IsOnAccess))
        if (!Last.IsOnAccess.contains(O))
          Moved.insert(O);
  }

  for (auto &[F, Held] : Now)
    for (auto [O, WasOnAccess] : ledgerOf(*F).IsOnAccess) {
      auto Found = Held.IsOnAccess.find(O);
      bool IsGone = Found == Held.IsOnAccess.end();
      bool LostFromAccess =
          !IsGone && WasOnAccess && !Found->second &&
          (O->Noted == Fate::Lost || O->Noted == Fate::Outvoted);
      if (!(IsGone || LostFromAccess) || O->IsPartlyLost || Moved.contains(O))
        continue;
      O->judge(O->Noted == Fate::Unknown ? Fate::Lost : O->Noted, *F, Pass);
      O->IsPartlyLost = O->Verdict == Fate::Lost && O->NumFunctionsHolding;
    }

  for (auto &[F, Held] : Now) {
    Ledger &Last = ledgerOf(*F);
    for (const auto *Holders : {&Last.IsOnAccess, &Held.IsOnAccess})
      for (Origin *O : make_first_range(*Holders)) {
        O->Noted = Fate::Unknown;
        O->NotedPlace.clear();
      }
    Last.IsOnAccess = std::move(Held.IsOnAccess);
  }
}

void Audit::beginMachineCode(const Function &F, Census Entering) {
  if (std::exchange(ledgerOf(F).IsMachineCode, true))
    for (auto &Entry : Entering.IsOnAccess)
      Entry.first->IsPartlyLost = false;
  checkpoint(F, std::move(Entering), "a pass before instruction selection");
}

bool Audit::isMachineCode(const Function &F) const {
  auto Found = Ledgers.find(&F);
  return Found != Ledgers.end() && Found->second.IsMachineCode;
}
