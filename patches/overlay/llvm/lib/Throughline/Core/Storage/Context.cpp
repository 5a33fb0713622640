//===- Context.cpp - The tag state of one LLVMContext ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "LLVMContextImpl.h"

using namespace llvm;
using namespace llvm::carry;

Context &Context::get(LLVMContext &Ctx) {
  if (!Ctx.pImpl->Carry)
    Ctx.pImpl->Carry = std::make_shared<Context>();
  return *Ctx.pImpl->Carry;
}

Context *Context::getIfExists(LLVMContext &Ctx) {
  return Ctx.pImpl->Carry.get();
}

bool carry::mayMention(const LLVMContext &Ctx, StringRef Text) {
  return Ctx.pImpl->MDStringCache.contains(Text);
}

const KindInfo &Context::intern(const CarriedKind &Kind, unsigned Rank) {
  const KindInfo *&Known =
      Kinds[{Kind.Name.data(), Kind.ID, Rank << 4 | Kind.bits()}];
  if (!Known)
    Known = new (Arena) KindInfo{Kind, this, Rank};
  return *Known;
}

TagSet Context::setForReader(ArrayRef<Entering> Tags, Role R, bool Votes) {
  SmallVector<uintptr_t, 8> Key = {2 * uintptr_t(R) + Votes};
  for (const Entering &Tag : Tags)
    Key.append({uintptr_t(Tag.Kind), uintptr_t(Tag.Node), Tag.Origin});
  if (auto Found = ReadSets.find(Key); Found != ReadSets.end())
    return Found->second;

  TagSet Set = makeSet(Lasting, Tags, R, Votes, NextReadPlace);
  NextReadPlace += Tags.size();
  return ReadSets[ArrayRef(Key).copy(Arena)] = Set;
}
