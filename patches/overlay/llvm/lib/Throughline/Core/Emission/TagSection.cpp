//===- TagSection.cpp - Record tags in an ELF object ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/section-format.md is the specification.
///
//===----------------------------------------------------------------------===//

#include "ChunkNotes.h"
#include "Core/Storage/Context.h"
#include "SectionLayout.h"
#include "TagEmitters.h"
#include "TagValueTable.h"
#include "llvm/CodeGen/TagIndex.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::carry;

namespace {
enum class SectionMode { None, File, Loaded };
} // namespace

static cl::opt<SectionMode>
    Mode("carry-section", cl::init(SectionMode::File),
         cl::desc("Where an ELF object holds the carried tags"),
         cl::values(clEnumValN(SectionMode::None, "none", "Nowhere"),
                    clEnumValN(SectionMode::File, "file",
                               "In a section that is not loaded (default)"),
                    clEnumValN(SectionMode::Loaded, "loaded",
                               "In a section that the program can read")));

namespace {

/// The fields of a record's first number, above the bits of its class.
constexpr unsigned HasGapBit = 1 << 5;
constexpr unsigned CountShift = 6;

struct Record {
  MCSymbol *Start;
  MCSymbol *End;
  InstrClass Class;
  /// Not flattened yet, since many instructions may share one large set.
  TagSet Tags;
};

/// The records of the part of a function that lies in one section.
struct Chunk {
  const MCSectionELF *Code;
  std::vector<Record> Records = {};
};

class TagSection : public AsmPrinterHook {
  AsmPrinter &AP;
  const Module &M;
  const bool IsAlone;
  const bool IsLoaded = Mode == SectionMode::Loaded;

  bool HasSeenTags = false;
  std::optional<TagValueTable> Table;
  SmallVector<std::unique_ptr<ChunkNotes>, 1> NoteTakers;
  MCSymbol *TableStart = nullptr;
  std::optional<SectionLayout> Layout;
  DenseMap<const Value *, SmallVector<const GlobalAlias *, 1>> Aliases;

  SmallVector<Chunk, 2> Chunks;
  /// What is still to be emitted of a chunk.
  NumberBuffer Numbers;
  bool KnowsOffsets = false;
  bool IsInRecord = false;
  /// The block that the last record is in, while no code has followed it.
  const MachineBasicBlock *EndsAtLabel = nullptr;

  void start();
  MCSymbol *emitLabel();
  void emitAddress(const MCSymbol *Target);
  uint32_t addNames(const Function &F);
  void emitBytes(StringRef Bytes);
  void flushNumbers();
  void addDistance(const MCSymbol *To, const MCSymbol *From);
  void emitChunk(const Chunk &C, uint32_t Names);
  void beginRecord(const MachineInstr &MI, TagSet Tags);

public:
  TagSection(AsmPrinter &AP, const Module &M, bool IsAlone)
      : AP(AP), M(M), IsAlone(IsAlone) {}

  bool watchesInstructions(const MachineFunction &) const override {
    return Context::getIfExists(M.getContext());
  }
  void beginInstruction(const MachineInstr &MI) override;
  void endInstruction(const MachineInstr &MI) override;
  void endFunction(const MachineFunction &MF) override;
  void endModule() override;
};

} // namespace

void TagSection::start() {
  if (AP.OutContext.getObjectFileType() != MCContext::IsELF)
    return warn(M, "only ELF objects get a tag section; -carry-symbols works "
                   "here, and -carry-section=none silences this");
  refuseIfLabelsMovePadding(AP, M, "pass -carry-section=none");
  // RISC-V's linker changes the size of code.
  KnowsOffsets = !AP.OutStreamer->hasRawTextSupport() &&
                 !AP.OutContext.getTargetTriple().isRISCV();
  Table.emplace(AP, M);
  NoteTakers = noteChunks(M);
  TableStart = AP.createTempSymbol("tag_values");
  for (const GlobalAlias &Alias : M.aliases())
    Aliases[Alias.getAliaseeObject()].push_back(&Alias);
}

MCSymbol *TagSection::emitLabel() {
  MCSymbol *Label = AP.OutContext.createTempSymbol("tag");
  AP.OutStreamer->emitLabel(Label);
  return Label;
}

void TagSection::beginInstruction(const MachineInstr &MI) {
  if (MI.getTags().getStorage() || MI.isBundledWithSucc())
    if (TagSet Tags = emittedTags(MI); !Tags.empty())
      return beginRecord(MI, Tags);
  if (EndsAtLabel && (!MI.isMetaInstruction() || MI.isEHLabel()))
    EndsAtLabel = nullptr;
}

void TagSection::beginRecord(const MachineInstr &MI, TagSet Tags) {
  if (!std::exchange(HasSeenTags, true))
    start();
  if (!Table)
    return;
  auto *Code =
      static_cast<MCSectionELF *>(AP.OutStreamer->getCurrentSectionOnly());
  MCSymbol *Start;
  if (Chunks.empty() || Chunks.back().Code != Code) {
    Chunks.push_back({Code});
    // A section can be linked only to a label that has a name.
    Start = AP.OutContext.createNamedTempSymbol("tag");
    AP.OutStreamer->emitLabel(Start);
  } else if (IsAlone && EndsAtLabel == MI.getParent()) {
    Start = Chunks.back().Records.back().End;
  } else {
    Start = emitLabel();
  }
  Chunks.back().Records.push_back({Start, Start, classOf(MI), Tags});
  IsInRecord = true;
}

void TagSection::endInstruction(const MachineInstr &MI) {
  // Inline assembly may end in another section. Its record then stays empty.
  if (!std::exchange(IsInRecord, false) ||
      AP.OutStreamer->getCurrentSectionOnly() != Chunks.back().Code)
    return;
  Chunks.back().Records.back().End = emitLabel();
  EndsAtLabel = MI.getParent();
}

/// A loaded section gets relative addresses, which the loader need not touch.
void TagSection::emitAddress(const MCSymbol *Target) {
  unsigned Size = AP.MAI->getCodePointerSize();
  if (IsLoaded)
    AP.emitLabelDifference(Target, emitLabel(), Size);
  else
    AP.OutStreamer->emitSymbolValue(Target, Size);
}

/// One for each code section, which the linker keeps or drops with it.
uint32_t TagSection::addNames(const Function &F) {
  auto NameOf = [&](const GlobalValue *GV) -> Metadata * {
    return MDString::get(M.getContext(), AP.getSymbol(GV)->getName());
  };
  SmallVector<Metadata *, 2> Names = {NameOf(&F)};
  for (const GlobalAlias *Alias : Aliases.lookup(&F))
    Names.push_back(NameOf(Alias));
  return Table->add(*MDNode::get(M.getContext(), Names));
}

/// In pieces, so that assembly has no line as long as a table.
void TagSection::emitBytes(StringRef Bytes) {
  size_t PieceSize = AP.OutStreamer->hasRawTextSupport() ? 64 : Bytes.size();
  for (; !Bytes.empty(); Bytes = Bytes.substr(PieceSize))
    AP.OutStreamer->emitBytes(Bytes.take_front(PieceSize));
}

void TagSection::flushNumbers() {
  emitBytes(Numbers);
  Numbers.clear();
}

/// Within a fragment of an object it is known now, as MCObjectStreamer has it.
void TagSection::addDistance(const MCSymbol *To, const MCSymbol *From) {
  if (KnowsOffsets && To->getFragment() == From->getFragment())
    return Numbers.addUnsigned(To->getOffset() - From->getOffset());
  flushNumbers();
  AP.emitLabelDifferenceAsULEB128(To, From);
}

void TagSection::emitChunk(const Chunk &C, uint32_t Names) {
  MCStreamer &Out = *AP.OutStreamer;
  if (!Layout)
    Layout.emplace(AP, M, IsLoaded);
  Layout->switchToRecords(*C.Code, *C.Records.front().Start);
  MCSymbol *Body = AP.createTempSymbol("tag"),
           *End = AP.createTempSymbol("tag");
  Out.emitInt8(TagFormatVersion);
  AP.emitLabelDifference(End, Body, 4);
  Out.emitLabel(Body);
  const MCSymbol *At = Layout->baseOf(*C.Code, *C.Records.front().Start);
  emitAddress(At);
  emitAddress(TableStart);
  Numbers.addUnsigned(Names);
  addDistance(C.Records.back().End, At);

  int64_t LastNode = 0;
  auto AddTags = [&](ArrayRef<CarriedTag> Tags) {
    for (const CarriedTag &Tag : Tags) {
      Numbers.addUnsigned(Table->addKind(Tag.Kind));
      int64_t Node = Table->add(*Tag.Node);
      Numbers.addSigned(Node - std::exchange(LastNode, Node));
    }
  };
  for (const Record &R : C.Records) {
    SmallVector<CarriedTag, 4> Tags = R.Tags.tags();
    bool HasGap = R.Start != At;
    Numbers.addUnsigned(unsigned(R.Class) | (HasGap ? HasGapBit : 0) |
                        (Tags.size() - 1) << CountShift);
    if (HasGap)
      addDistance(R.Start, At);
    addDistance(R.End, R.Start);
    At = R.End;
    AddTags(Tags);
    for (const auto &Taker : NoteTakers)
      Taker->see(R.Tags);
  }
  SmallVector<CarriedTag, 4> Notes;
  for (const auto &Taker : NoteTakers)
    Notes.append(Taker->take());
  // As a record of size 0, which a reader that does not know them skips.
  if (!Notes.empty()) {
    Numbers.addUnsigned((Notes.size() - 1) << CountShift);
    Numbers.addUnsigned(0);
    AddTags(Notes);
  }
  flushNumbers();
  Out.emitLabel(End);
}

void TagSection::endFunction(const MachineFunction &MF) {
  if (Chunks.empty())
    return;
  AP.OutStreamer->pushSection();
  for (const Chunk &C : Chunks)
    emitChunk(C, addNames(MF.getFunction()));
  AP.OutStreamer->popSection();
  Chunks.clear();
}

void TagSection::endModule() {
  if (!Table)
    return;
  MCStreamer &Out = *AP.OutStreamer;
  Out.pushSection();
  Layout->switchToValues();
  Out.emitLabel(TableStart);
  emitBytes(Table->finish());
  Out.popSection();
}

std::unique_ptr<AsmPrinterHook>
carry::createTagSection(AsmPrinter &AP, const Module &M, bool IsAlone) {
  return Mode == SectionMode::None
             ? nullptr
             : std::make_unique<TagSection>(AP, M, IsAlone);
}
