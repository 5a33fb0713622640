//===- TagStorage.cpp - The inside of a TagSet ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/TagStorage.h"
#include "../LLVMContextImpl.h"
#include "llvm/IR/TagAudit.h"

using namespace llvm;
using namespace llvm::carry;

Context::Context() : TheAudit(Audit::createIfRequested()) {}
Context::~Context() = default;

Context &Context::get(LLVMContext &Ctx) {
  if (!Ctx.pImpl->Carry)
    Ctx.pImpl->Carry = std::make_shared<Context>();
  return *Ctx.pImpl->Carry;
}

Context *Context::getIfExists(LLVMContext &Ctx) {
  return Ctx.pImpl->Carry.get();
}

const Bag *Context::makeBag(ArrayRef<const Attachment *> Members) {
  return Members.empty() ? nullptr : save(Bag{Members.copy(Arena)});
}

const Attachment *Context::attach(const CarriedKinds &Kinds, StringRef Kind,
                                  MDNode *Node, Origin *From) {
  const CarriedKind *Listed =
      find_if(Kinds, [&](const CarriedKind &K) { return K.Name == Kind; });
  bool IsListed = Listed != Kinds.end();
  StringRef Name = IsListed
                       ? Listed->Name
                       : MDString::get(Node->getContext(), Kind)->getString();
  return save(Attachment{{Name, Node},
                         From,
                         uint32_t(Listed - Kinds.begin()),
                         NextSerial++,
                         IsListed && Listed->IsClaim});
}

TagSet Context::makeSet(ArrayRef<const Attachment *> Members, Role R,
                        bool Votes) {
  if (Members.empty() && !Votes)
    return {};
  SmallVector<const Attachment *, 4> Plain, Claims;
  for (const Attachment *A : Members)
    (A->IsClaim ? Claims : Plain).push_back(A);
  SetStorage Set{this};
  (R == Role::Computation ? Set.Work : Set.Access) = makeBag(Plain);
  (R == Role::Access ? Set.AccessClaims : Set.WorkClaims) = makeBag(Claims);
  Set.Votes = Votes;
  return TagSet(save(Set));
}

TagSet Context::makeSingle(StringRef Kind, uint32_t Rank, MDNode *Node,
                           Role R) {
  struct Single {
    SetStorage Set;
    Bag Tags;
    const Attachment *Member;
    Attachment Tag;
  };
  auto *New = Arena.Allocate<Single>();
  new (New) Single{{this},
                   {New->Member},
                   &New->Tag,
                   {{Kind, Node}, nullptr, Rank, NextSerial++, false}};
  (R == Role::Computation ? New->Set.Work : New->Set.Access) = &New->Tags;
  return TagSet(&New->Set);
}

void AttachmentWalk::visit(const Bag *Root, Visitor Visit) {
  SmallVector<const Bag *, 8> Pending = {Root};
  while (!Pending.empty()) {
    const Bag *B = Pending.pop_back_val();
    if (!B || !Seen.insert(B).second)
      continue;
    for (const Attachment *A : B->Members)
      Visit(*A);
    if (B->Left)
      Pending.append({B->Right, B->Left});
  }
}

void AttachmentWalk::visit(TagSet Set, Visitor Visit) {
  if (const SetStorage *S = Set.getStorage())
    for (const Bag *B : {S->Work, S->Access, S->WorkClaims, S->AccessClaims})
      if (B)
        visit(B, Visit);
}

SmallVector<const Attachment *, 4> carry::attachmentsOf(TagSet Set) {
  SmallVector<const Attachment *, 4> All;
  const SetStorage *S = Set.getStorage();
  if (!S)
    return All;
  for (const Bag *B : {S->Work, S->Access, S->WorkClaims, S->AccessClaims})
    if (B && B->Left)
      AttachmentWalk().visit(B,
                             [&](const Attachment &A) { All.push_back(&A); });
    else if (B)
      for (const Attachment *A : B->Members)
        All.push_back(A);
  if (All.size() < 2)
    return All;
  sort(All, [](const Attachment *A, const Attachment *B) {
    return std::tie(A->Rank, A->Serial) < std::tie(B->Rank, B->Serial);
  });
  All.erase(std::unique(All.begin(), All.end()), All.end());
  return All;
}
