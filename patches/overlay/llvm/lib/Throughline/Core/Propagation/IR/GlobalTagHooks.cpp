//===- GlobalTagHooks.cpp - Functions and globals -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/GlobalTagHooks.h"
#include "Core/Storage/GlobalTags.h"
#include "TrackedRun.h"
#include "llvm/IR/GlobalObject.h"
#include "llvm/IR/Mangler.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

static void addTagsOf(GlobalObject &To, const GlobalObject &From,
                      bool IsMerge) {
  TrackedRun *Run = TrackedRun::get(To.getContext());
  if (!Run)
    return;
  KindTable::Attached Tags = tagsOfGlobal(To, *Run->Kinds);
  KindTable::Attached Theirs = tagsOfGlobal(From, *Run->Kinds);
  erase_if(Tags, [&](const auto &Tag) {
    return IsMerge && Tag.first->IsClaim && !is_contained(Theirs, Tag);
  });
  copy_if(Theirs, std::back_inserter(Tags),
          [&](const auto &Tag) { return !IsMerge || !Tag.first->IsClaim; });
  setTagsOfGlobal(To, *Run->Kinds, Tags);
}

void carry::copyGlobalTags(GlobalObject &New, const GlobalObject &Old) {
  addTagsOf(New, Old, /*IsMerge=*/false);
}

void carry::mergeGlobalTags(GlobalObject &Kept, const GlobalObject &Equal) {
  addTagsOf(Kept, Equal, /*IsMerge=*/true);
}

void carry::keepTagsOnPart(GlobalObject &Whole, const GlobalObject &Part,
                           uint64_t Offset) {
  std::shared_ptr<const KindTable> Kinds = KindTable::of(*Whole.getParent());
  KindTable::Attached Tags = tagsOfGlobal(Part, *Kinds);
  if (Tags.empty())
    return;
  setTagsOfGlobal(Whole, *Kinds, {});
  SmallString<32> Symbol;
  Mangler().getNameWithPrefix(Symbol, &Part, /*CannotUsePrivateLabel=*/false);
  uint64_t Size = Part.getDataLayout().getTypeAllocSize(Part.getValueType());
  addPartOfGlobal(Whole, {Symbol, Offset, Size, Tags});
}
