//===- DeadCodeProof.cpp - Was it really dead? ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeadCodeProof.h"
#include "TagAudit.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;
using namespace llvm::carry;

void DeadCodeProof::addInstruction(const void *I, bool HasEffect) {
  Indices[I] = Records.size();
  Records.emplace_back().HasEffect = HasEffect;
}

void DeadCodeProof::addUse(const void *User, const void *Def) {
  auto From = Indices.find(User), To = Indices.find(Def);
  if (From != Indices.end() && To != Indices.end())
    Records[From->second].Inputs.push_back(To->second);
}

void DeadCodeProof::addEscape(const void *Def) {
  if (auto It = Indices.find(Def); It != Indices.end())
    Records[It->second].HasEffect = true;
}

void DeadCodeProof::forgetInputs(const void *I) {
  if (auto It = Indices.find(I); It != Indices.end())
    Records[It->second].Inputs.clear();
}

DeadCodeProof::Record *DeadCodeProof::erase(const void *I) {
  auto It = Indices.find(I);
  if (It == Indices.end())
    return nullptr;
  Record &R = Records[It->second];
  // The address may be used again.
  Indices.erase(It);
  R.IsErased = true;
  return &R;
}

void DeadCodeProof::explained(const void *I) {
  if (Record *R = erase(I))
    R->IsExplained = true;
}

void DeadCodeProof::unexplained(const void *I, TagSet Tags) {
  if (Record *R = erase(I))
    R->Tags = Tags;
  else // The same pass made it, so that nothing can have relied on it.
    note(Tags, Fate::Dead);
}

void DeadCodeProof::conclude() {
  BitVector Needed(Records.size());
  SmallVector<unsigned, 32> Pending;
  auto Need = [&](unsigned Index) {
    if (!Needed[Index] && !Records[Index].IsExplained) {
      Needed.set(Index);
      Pending.push_back(Index);
    }
  };
  for (auto [Index, R] : enumerate(Records))
    if (R.HasEffect || !R.IsErased)
      Need(Index);
  while (!Pending.empty())
    for (unsigned Input : Records[Pending.pop_back_val()].Inputs)
      Need(Input);
  for (auto [Index, R] : enumerate(Records))
    note(R.Tags, Needed[Index] ? Fate::Lost : Fate::Dead);
}
