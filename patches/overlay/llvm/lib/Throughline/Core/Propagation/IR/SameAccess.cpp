//===- SameAccess.cpp - Is a new access part of an old one? ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SameAccess.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace {

struct Bytes {
  const Value *Address;
  /// Null if Size is known.
  const Value *Length;
  TypeSize Size;
  bool AreWritten;
};

} // namespace

/// Empty for what is no plain load, store or memory intrinsic.
static SmallVector<Bytes, 2> bytesOf(const Instruction &I,
                                     const DataLayout &DL) {
  if (const Value *Address = getLoadStorePointerOperand(&I))
    return {{Address, nullptr, DL.getTypeStoreSize(getLoadStoreType(&I)),
             isa<StoreInst>(I)}};
  auto *Move = dyn_cast<AnyMemIntrinsic>(&I);
  if (!Move)
    return {};
  auto *Fixed = dyn_cast<ConstantInt>(Move->getLength());
  const Value *Length = Fixed ? nullptr : Move->getLength();
  TypeSize Size = TypeSize::getFixed(Fixed ? Fixed->getLimitedValue() : 0);
  SmallVector<Bytes, 2> All = {{Move->getRawDest(), Length, Size, true}};
  if (auto *Copy = dyn_cast<AnyMemTransferInst>(Move))
    All.push_back({Copy->getRawSource(), Length, Size, false});
  return All;
}

static bool isWithin(const Bytes &Part, const Bytes &Whole,
                     const DataLayout &DL) {
  if (Part.AreWritten != Whole.AreWritten || Part.Length != Whole.Length)
    return false;
  std::optional<int64_t> Offset =
      Part.Address->getPointerOffsetFrom(Whole.Address, DL);
  if (Offset == 0)
    return TypeSize::isKnownLE(Part.Size, Whole.Size);
  return Offset > 0 && !Part.Length && Part.Size.isFixed() &&
         uint64_t(*Offset) + Part.Size.getFixedValue() <=
             Whole.Size.getKnownMinValue();
}

bool carry::isPartOf(const Instruction &New, const Instruction &Old,
                     bool IsLowering) {
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&Old);
  if (isRealCall(&Old) || (IsLowering && (Intrinsic || Old.isAtomic())))
    return true;
  // Dead code elimination clears the operands before it erases.
  if (is_contained(Old.operand_values(), nullptr) ||
      is_contained(New.operand_values(), nullptr) ||
      !Old.getParent()->getParent())
    return false;
  const DataLayout &DL = Old.getDataLayout();
  SmallVector<Bytes, 2> Parts = bytesOf(New, DL), Wholes = bytesOf(Old, DL);
  return !Parts.empty() && all_of(Parts, [&](const Bytes &Part) {
    return any_of(
        Wholes, [&](const Bytes &Whole) { return isWithin(Part, Whole, DL); });
  });
}
