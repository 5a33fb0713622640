//===- GlobalTagHooks.cpp - Functions and globals -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/GlobalTagHooks.h"
#include "Core/Storage/GlobalTags.h"
#include "TrackedRun.h"
#include "llvm/IR/GlobalObject.h"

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
