//===- TagAudit.cpp - Accounts for each tag -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/TagAudit.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/TagMetadata.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::carry;

void Origin::note(Fate F) { note(F, ""); }

void Origin::note(Fate F, const Twine &Where) {
  if (F < Noted)
    return;
  Noted = F;
  NotedPlace = Where.str();
}

bool Origin::arrived() const {
  return !LostFromAccess && (NumFunctionsHolding || Verdict <= Fate::Outlined);
}

void carry::note(TagSet Tags, Fate F) { note(Tags, F, ""); }

void carry::note(TagSet Tags, Fate F, const Twine &Where) {
  if (Tags.empty() || !Tags.getStorage()->Owner->getAudit())
    return;
  AttachmentWalk().visit(Tags, [&](const Attachment &A) {
    if (A.From)
      A.From->note(F, Where);
  });
}

void Census::add(TagSet Tags, bool OnAccess) {
  Walks[OnAccess].visit(Tags, [&](const Attachment &A) {
    if (A.From)
      add(*A.From, OnAccess);
  });
}

Origin &Audit::addOrigin(const Function &F, StringRef Instruction,
                         DebugLoc Location, CarriedTag Tag) {
  Origin &O = Origins.emplace_back();
  O.Function = const_cast<Function *>(&F);
  O.Instruction = Instruction.trim();
  O.Location = std::move(Location);
  O.Tag = Tag;
  return O;
}

void Audit::enroll(Function &F, const CarriedKinds &Kinds,
                   ModuleSlotTracker &MST, bool Wrap) {
  LLVMContext &Ctx = F.getContext();
  for (Instruction &I : instructions(F)) {
    std::string Text;
    for (const CarriedKind &Kind : Kinds) {
      MDNode *Attached = I.getMetadata(Kind.ID);
      if (!Attached)
        continue;
      SmallVector<MDNode *, 2> Wrappers;
      forEachMember(Attached, [&](MDNode *Node, MDNode *Set) {
        Origin *O = findOrigin(I, Kind, Node, Set);
        if (!O) {
          if (Text.empty()) {
            raw_string_ostream OS(Text);
            I.print(OS, MST);
          }
          O = &addOrigin(F, Text, I.getDebugLoc(), {Kind.Name, Node});
          if (Wrap) {
            O->Wrapper =
                MDNode::getDistinct(Ctx, {MDString::get(Ctx, SetMarker), Node});
            ByWrapper[O->Wrapper] = O;
          } else {
            Unwrapped[{&I, Kind.ID, Node}] = O;
          }
        }
        Wrappers.push_back(O->Wrapper);
      });
      if (Wrap)
        I.setMetadata(Kind.ID, nodeForMembers(Ctx, Wrappers));
    }
  }
}

Origin *Audit::findOrigin(const Instruction &I, const CarriedKind &Kind,
                          const MDNode *Node, const MDNode *Set) const {
  if (Origin *O = ByWrapper.lookup(Set))
    return O;
  return Unwrapped.lookup({&I, Kind.ID, Node});
}

Census Audit::censusOfIR(const Function &F, const CarriedKinds &Kinds) const {
  Census Now;
  for (const Instruction &I : instructions(F))
    for (const CarriedKind &Kind : Kinds)
      if (MDNode *Attached = I.getMetadata(Kind.ID))
        forEachMember(Attached, [&](MDNode *Node, MDNode *Set) {
          if (Origin *O = findOrigin(I, Kind, Node, Set))
            Now.add(*O, roleOf(I) == Role::Access);
        });
  return Now;
}

void Audit::checkpoint(const Function &F, Census Now, StringRef Pass) {
  Ledger &Last = Ledgers[&F];
  for (auto [O, WasOnAccess] : Last.IsOnAccess) {
    auto Found = Now.IsOnAccess.find(O);
    bool IsGone = Found == Now.IsOnAccess.end();
    bool LostFromAccess =
        !IsGone && WasOnAccess && !Found->second && O->Noted == Fate::Lost;
    if ((IsGone || LostFromAccess) && !O->LostFromAccess) {
      O->Verdict = O->Noted == Fate::Unknown ? Fate::Lost : O->Noted;
      O->Pass = Pass;
      O->Place = O->NotedPlace;
      O->LostFromAccess = LostFromAccess;
    }
    O->Noted = Fate::Unknown;
    O->NotedPlace.clear();
    --O->NumFunctionsHolding;
  }
  Last.IsOnAccess = std::move(Now.IsOnAccess);
  for (auto &Entry : Last.IsOnAccess)
    ++Entry.first->NumFunctionsHolding;
}

void Audit::beginMachineCode(const Function &F, Census Entering) {
  if (std::exchange(Ledgers[&F].IsMachineCode, true))
    for (auto &Entry : Entering.IsOnAccess)
      Entry.first->LostFromAccess = false;
  checkpoint(F, std::move(Entering), "a pass before instruction selection");
}

bool Audit::isMachineCode(const Function &F) const {
  auto Found = Ledgers.find(&F);
  return Found != Ledgers.end() && Found->second.IsMachineCode;
}
