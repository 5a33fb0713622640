//===- IDRangeNotes.cpp - Where the IDs are from --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IDRangeNotes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/StableIDs.h"

using namespace llvm;
using namespace llvm::carry;

/// LTO spreads a function's IDs over objects, but only one calls them its own.
static constexpr StringLiteral OwnRangeKind = "llvm.ids.own";

IDRangeNotes::IDRangeNotes(const Module &M) : Ranges(getIDRanges(M)) {
  // ThinLTO appends what it imports, and full LTO's module has no source file.
  auto First =
      find_if(Ranges, [](const IDRange &R) { return !R.ModuleName.empty(); });
  if (First != Ranges.end() && First->File == fileNameOf(M))
    OwnModule = First->ModuleName;
  stable_sort(Ranges, [](const IDRange &A, const IDRange &B) {
    return A.First < B.First;
  });
  // Each module of a link lists a function that they share. One entry will do.
  Ranges.erase(std::unique(Ranges.begin(), Ranges.end(),
                           [](const IDRange &A, const IDRange &B) {
                             return A.Node == B.Node && A.ModuleName.empty();
                           }),
               Ranges.end());
  for (const IDRange &R : Ranges)
    LargestCount = std::max(LargestCount, R.Count);
}

void IDRangeNotes::see(CarriedTag Tag) {
  // A reason may name a value by its IDs.
  if (Ranges.empty() || (Tag.Kind != StableIDKind && Tag.Kind != ReasonKind))
    return;
  for (const MDOperand &Operand : Tag.Node->operands()) {
    auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Operand);
    if (!Number)
      continue;
    uint64_t ID = Number->getLimitedValue();
    size_t Index =
        partition_point(Ranges,
                        [&](const IDRange &R) { return R.First <= ID; }) -
        Ranges.begin();
    while (Index-- && ID - Ranges[Index].First < LargestCount)
      if (ID - Ranges[Index].First < Ranges[Index].Count)
        Used.insert(Index);
  }
}

SmallVector<CarriedTag, 4> IDRangeNotes::take() {
  SmallVector<CarriedTag, 4> Notes;
  for (size_t Index : std::exchange(Used, {})) {
    const IDRange &R = Ranges[Index];
    Notes.push_back(
        {R.ModuleName == OwnModule ? OwnRangeKind : IDRangesName, R.Node});
  }
  return Notes;
}
