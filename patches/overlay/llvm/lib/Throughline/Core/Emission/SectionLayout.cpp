//===- SectionLayout.cpp - Where tags go in an ELF object -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionLayout.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::carry;

static constexpr StringLiteral LoadedRecords = "llvm_tags_code";

/// gold ignores SHF_LINK_ORDER, and fails on each section that refers to code
/// that it dropped. All that it prints of that section is the name.
static constexpr StringLiteral HintForGold =
    ".llvm_tags.gold_cannot_drop_tagged_code.use_ld.bfd_or_ld.lld";

static bool mayBeLinkedByGold(const Triple &T) {
  return T.isX86() || T.isAArch64() || T.isARM() || T.isThumb() || T.isPPC() ||
         T.isSystemZ();
}

SectionLayout::SectionLayout(AsmPrinter &AP, const Module &M, bool IsLoaded)
    : AP(AP), M(M), IsLoaded(IsLoaded) {
  if (IsLoaded)
    emitBounds();
}

// If GNU ld defined these two symbols, it would keep each section between them,
// and with it the code. Linkers place sections in the order in which they first
// see them, or by name, so those on either side are bounds too.
void SectionLayout::emitBounds() {
  MCStreamer &Out = *AP.OutStreamer;
  std::string Start = ("__start_" + LoadedRecords).str();
  auto SwitchTo = [&](StringRef Name) {
    Out.switchSection(AP.OutContext.getELFSection(
        Name, ELF::SHT_PROGBITS, ELF::SHF_ALLOC | ELF::SHF_GROUP, 0, Start,
        /*IsComdat=*/true));
  };
  auto Define = [&](const Twine &Name) {
    MCSymbol *Symbol = AP.OutContext.getOrCreateSymbol(Name);
    Out.emitSymbolAttribute(Symbol, MCSA_Weak);
    Out.emitSymbolAttribute(Symbol, MCSA_Hidden);
    Out.emitLabel(Symbol);
  };
  Out.pushSection();
  SwitchTo("llvm_tags_begin");
  Out.emitInt8(0);
  Define(Start);
  // It holds the place, even if all of this object's records are dropped.
  SwitchTo(LoadedRecords);
  SwitchTo("llvm_tags_end");
  Define("__stop_" + LoadedRecords);
  Out.emitInt8(0);
  Out.popSection();
}

/// The owner's symbol if it is free, so that the object gains none.
const MCSymbol *SectionLayout::newSignature(const MCSymbol &Label,
                                            const MCSymbol &Owner) {
  const MCSymbol *Own = &Owner;
  bool IsTaken = std::exchange(LastSignature, Own) == Own ||
                 M.getComdatSymbolTable().contains(Own->getName());
  return IsTaken ? &Label : Own;
}

void SectionLayout::switchToRecords(const MCSectionELF &Code,
                                    const MCSymbol &Label,
                                    const MCSymbol &Owner) {
  MCStreamer &Out = *AP.OutStreamer;
  MCSection *&Section = Records[&Code];
  if (Section)
    return Out.switchSection(Section);

  // GNU `ld -r` joins the sections of one name, unless they are in groups.
  const MCSymbol *Group =
      Code.getGroup() ? Code.getGroup() : newSignature(Label, Owner);
  // GNU as refuses an ID after a group that is no COMDAT, and needs none there.
  unsigned ID = Code.isComdat() ? Records.size() : MCSection::NonUniqueID;
  // A label names the code, since in assembly a section's name need not.
  auto Linked = [&](StringRef Name, unsigned Flags) {
    return AP.OutContext.getELFSection(
        Name, ELF::SHT_PROGBITS, Flags | ELF::SHF_LINK_ORDER | ELF::SHF_GROUP,
        0, static_cast<const MCSymbolELF *>(Group), Code.isComdat(), ID,
        static_cast<const MCSymbolELF *>(&Label));
  };
  if (!IsLoaded && mayBeLinkedByGold(AP.OutContext.getTargetTriple())) {
    Out.switchSection(Linked(HintForGold, 0));
    Out.emitRelocDirective(
        *MCConstantExpr::create(0, AP.OutContext), "BFD_RELOC_NONE",
        MCSymbolRefExpr::create(baseOf(Code, Label), AP.OutContext));
    // gold crashes on a relocation in an empty section.
    Out.emitInt8(0);
  }
  Section = IsLoaded ? Linked(LoadedRecords, ELF::SHF_ALLOC)
                     : Linked(".llvm_tags", 0);
  Out.switchSection(Section);
}

// Nothing refers to them, so a linker would collect them.
void SectionLayout::switchToLooseRecords(const MCSectionELF *Data) {
  const MCSymbolELF *Group = Data ? Data->getGroup() : nullptr;
  unsigned Flags = Group ? ELF::SHF_GROUP : ELF::SHF_GNU_RETAIN;
  AP.OutStreamer->switchSection(AP.OutContext.getELFSection(
      IsLoaded ? StringRef(LoadedRecords) : ".llvm_tags", ELF::SHT_PROGBITS,
      Flags | (IsLoaded ? ELF::SHF_ALLOC : 0), 0, Group,
      Group && Data->isComdat(), MCSection::NonUniqueID, nullptr));
}

void SectionLayout::switchToValues() {
  AP.OutStreamer->switchSection(AP.OutContext.getELFSection(
      IsLoaded ? "llvm_tag_values" : ".llvm_tag_values", ELF::SHT_PROGBITS,
      IsLoaded ? ELF::SHF_ALLOC : 0));
}

// For code that it dropped, mold writes the offset into that section, which may
// be an address of other code. So the offset is 0 where that can be said.
const MCSymbol *SectionLayout::baseOf(const MCSectionELF &Code,
                                      const MCSymbol &Label) const {
  bool NameIsAmbiguous =
      Code.isUnique() || (Code.getGroup() && !Code.getName().ends_with(
                                                 Code.getGroup()->getName()));
  return IsLoaded || (NameIsAmbiguous && AP.OutStreamer->hasRawTextSupport())
             ? &Label
             : Code.getBeginSymbol();
}
