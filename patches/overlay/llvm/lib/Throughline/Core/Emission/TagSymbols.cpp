//===- TagSymbols.cpp - A symbol for each tagged instruction --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagEmitters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;

static constexpr size_t LongestValueText = 64;

/// The strings and integers among the operands of \p Node.
static std::string valueText(const MDNode &Node) {
  std::string Text;
  for (const MDOperand &Operand : Node.operands()) {
    if (auto *String = dyn_cast_or_null<MDString>(Operand))
      Text += "_" + String->getString().take_front(LongestValueText).str();
    else if (auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Operand))
      Text += "_" + toString(Number->getValue(), 10, /*Signed=*/false);
    if (Text.size() > LongestValueText)
      break;
  }
  return Text.substr(0, LongestValueText);
}

namespace {

class TagSymbols : public AsmPrinterHook {
  AsmPrinter &AP;
  const Module &M;
  const StringSet<> Kinds{from_range, getKindsWithSymbols()};
  StringMap<unsigned> NextNumbers;

  MCSymbol *symbolFor(const CarriedTag &Tag, const Function &F) {
    std::string Stem = ("__tag_" + Tag.Kind + valueText(*Tag.Node) + "_" +
                        AP.CurrentFnSym->getName())
                           .str();
    // Another file may have a function of the same name.
    if (F.hasLocalLinkage())
      Stem += "_" + utohexstr(uint32_t(xxh3_64bits(M.getSourceFileName())));
    std::replace_if(
        Stem.begin(), Stem.end(), [](char C) { return !isAlnum(C); }, '_');
    std::string Name;
    do
      Name = Stem + "_" + utostr(NextNumbers[Stem]++);
    while (M.getNamedValue(Name) || AP.OutContext.lookupSymbol(Name));
    return AP.OutContext.getOrCreateSymbol(Name);
  }

public:
  TagSymbols(AsmPrinter &AP, const Module &M) : AP(AP), M(M) {}

  void beginInstruction(const MachineInstr &MI) override {
    for (const CarriedTag &Tag : emittedTags(MI).tags()) {
      if (!Kinds.contains(Tag.Kind))
        continue;
      if (NextNumbers.empty())
        refuseIfLabelsMovePadding(AP, M, "leave out -carry-symbols");
      MCSymbol *Symbol = symbolFor(Tag, MI.getMF()->getFunction());
      // Mach-O would cut the function in two at an ordinary symbol.
      if (versions::asmInfo(AP).hasSubsectionsViaSymbols())
        AP.OutStreamer->emitSymbolAttribute(Symbol, MCSA_AltEntry);
      AP.OutStreamer->emitLabel(Symbol);
    }
  }
};

} // namespace

std::unique_ptr<AsmPrinterHook> carry::createTagSymbols(AsmPrinter &AP,
                                                        const Module &M) {
  return getKindsWithSymbols().empty() ? nullptr
                                       : std::make_unique<TagSymbols>(AP, M);
}
