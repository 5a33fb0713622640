//===- StableIDRanges.cpp - The IDs given out -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StableIDRanges.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::carry;

static std::optional<IDRange> parseRange(MDNode &Node) {
  if (Node.getNumOperands() != 6)
    return std::nullopt;
  bool IsValid = true;
  auto Number = [&](unsigned Index) {
    auto *C = mdconst::dyn_extract_or_null<ConstantInt>(Node.getOperand(Index));
    IsValid &= C != nullptr;
    return C ? C->getLimitedValue() : 0;
  };
  auto Text = [&](unsigned Index) {
    auto *String = dyn_cast_or_null<MDString>(Node.getOperand(Index));
    IsValid &= String != nullptr;
    return String ? String->getString() : StringRef();
  };
  IDRange Range = {Number(0), uint32_t(Number(1)), Text(2), Text(3),
                   Text(4),   Number(5),           &Node};
  return IsValid ? std::optional(Range) : std::nullopt;
}

std::vector<IDRange> carry::getIDRanges(const Module &M) {
  std::vector<IDRange> Ranges;
  if (NamedMDNode *List = M.getNamedMetadata(IDRangesName))
    for (MDNode *Node : List->operands())
      if (std::optional<IDRange> Range = parseRange(*Node))
        Ranges.push_back(*Range);
  return Ranges;
}

void carry::addIDRange(Module &M, const IDRange &Range) {
  LLVMContext &Ctx = M.getContext();
  auto Number = [&](unsigned Width, uint64_t Value) {
    return ConstantAsMetadata::get(ConstantInt::get(Ctx, APInt(Width, Value)));
  };
  Metadata *Operands[] = {Number(64, Range.First),
                          Number(32, Range.Count),
                          MDString::get(Ctx, Range.Function),
                          MDString::get(Ctx, Range.File),
                          MDString::get(Ctx, Range.ModuleName),
                          Number(64, Range.Shape)};
  M.getOrInsertNamedMetadata(IDRangesName)
      ->addOperand(MDNode::get(Ctx, Operands));
}

StringRef carry::fileNameOf(const Module &M) {
  // This style takes both separators, so the host makes no difference.
  return sys::path::filename(M.getSourceFileName(), sys::path::Style::windows);
}
