//===- TagSection.cpp - Labels for the tag section ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds what the section records, and puts labels around it.
///
//===----------------------------------------------------------------------===//

#include "ChunkWriter.h"
#include "Core/Storage/Context.h"
#include "Core/Storage/GlobalTags.h"
#include "LoopRanges.h"
#include "TagEmitters.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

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
class TagSection : public AsmPrinterHook {
  AsmPrinter &AP;
  const Module &M;
  const bool IsAlone;
  bool HasSeenTags = false;
  std::optional<ChunkWriter> Writer;
  std::vector<GlobalChunk> Globals;

  SmallVector<Chunk, 2> Chunks;
  SmallVector<CarriedTag, 2> FunctionTags;
  /// Only if the function or its loops are recorded, which span untagged code.
  std::optional<LoopRanges> Spans;
  /// The last instruction of the block that Spans was told of.
  const MachineInstr *BlockEnd = nullptr;
  bool IsInRecord = false;
  /// The block that the chunk's end is in, while no code has followed it.
  const MachineBasicBlock *EndsAtLabel = nullptr;
  const MCSymbol *LastLabel = nullptr;

  bool canWrite() { return Writer || beginWriting(); }
  bool beginWriting();
  SmallVector<CarriedTag, 2> tagsOf(const GlobalObject &Global) const;
  MutableArrayRef<GlobalChunk> addChunks(const GlobalVariable &Global);
  const MCSectionELF *currentSection() const {
    return static_cast<MCSectionELF *>(AP.OutStreamer->getCurrentSectionOnly());
  }
  MCSymbol *emitLabel(bool IsNamed = false);
  CodePlace currentPlace();
  CodePlace placeBefore(const MachineBasicBlock &MBB);
  // Out of line, so that an untagged instruction saves no registers.
  LLVM_ATTRIBUTE_NOINLINE void beginRecord(const MachineInstr &MI);
  LLVM_ATTRIBUTE_NOINLINE void endRecord(const MachineInstr &MI);

public:
  TagSection(AsmPrinter &AP, const Module &M, bool IsAlone)
      : AP(AP), M(M), IsAlone(IsAlone) {}

  bool watchesInstructions(const MachineFunction &MF) const override {
    return MF.getTagTracker() || Spans;
  }
  void beginFunction(const MachineFunction &MF) override;
  void beginInstruction(const MachineInstr &MI) override;
  void endInstruction(const MachineInstr &MI) override;
  void endFunction(const MachineFunction &MF) override;
  void beginGlobal(const GlobalVariable &Global) override;
  void endModule() override;
};
} // namespace

/// On x86, only the assembler knows the size of a jump.
static bool isOneJump(const MachineInstr &MI) {
  return MI.getDesc().isBranch() &&
         MI.getMF()->getTarget().getTargetTriple().isX86() && !MI.isPseudo() &&
         !MI.isBundled() && !MI.getDesc().isIndirectBranch() &&
         !MI.getDesc().isReturn();
}

bool TagSection::beginWriting() {
  if (std::exchange(HasSeenTags, true))
    return false;
  if (AP.OutContext.getObjectFileType() != MCContext::IsELF) {
    warn(M, "only ELF objects get a tag section; -carry-symbols works "
            "here, and -carry-section=none silences this");
    return false;
  }
  refuseIfLabelsMovePadding(AP, M, "pass -carry-section=none");
  Writer.emplace(AP, M, Mode == SectionMode::Loaded);
  return true;
}

static SmallVector<CarriedTag, 2> byName(const KindTable::Attached &Tags) {
  return map_to_vector<2>(Tags, [](const auto &Tag) {
    return CarriedTag{Tag.first->Name, Tag.second};
  });
}

SmallVector<CarriedTag, 2>
TagSection::tagsOf(const GlobalObject &Global) const {
  return byName(tagsOfGlobal(Global, *KindTable::of(M)));
}

/// Returns the new ones, which have no place yet.
MutableArrayRef<GlobalChunk>
TagSection::addChunks(const GlobalVariable &Global) {
  if (!Context::getIfExists(M.getContext()))
    return {};
  size_t First = Globals.size();
  if (auto Tags = tagsOf(Global); !Tags.empty() && canWrite())
    Globals.push_back(
        {Global, Tags,
         M.getDataLayout().getTypeAllocSize(Global.getValueType())});
  for (const GlobalPart &Part : partsOfGlobal(Global, *KindTable::of(M)))
    if (canWrite())
      Globals.push_back(
          {Global, byName(Part.Tags), Part.Size, Part.Symbol, Part.Offset});
  return MutableArrayRef(Globals).drop_front(First);
}

/// A section can be linked only to a label that has a name.
MCSymbol *TagSection::emitLabel(bool IsNamed) {
  MCSymbol *Label = IsNamed ? AP.OutContext.createNamedTempSymbol("tag")
                            : AP.OutContext.createTempSymbol("tag");
  AP.OutStreamer->emitLabel(Label);
  LastLabel = Label;
  return Label;
}

CodePlace TagSection::currentPlace() {
  const MCStreamer &Out = *AP.OutStreamer;
  if (Writer->knowsOffsets() &&
      LastLabel->getFragment() == Out.getCurrentFragment())
    return {LastLabel, Out.getCurFragSize() - LastLabel->getOffset()};
  return emitLabel();
}

/// Begins a chunk if this is another section.
CodePlace TagSection::placeBefore(const MachineBasicBlock &MBB) {
  if (!Chunks.empty() && Chunks.back().Section == currentSection())
    return IsAlone && EndsAtLabel == &MBB ? Chunks.back().End : currentPlace();
  if (Spans && !Chunks.empty())
    Spans->leave(Chunks.back());
  MCSymbol *Start = emitLabel(/*IsNamed=*/true);
  Chunks.push_back({{Start, Start}, currentSection()});
  return Start;
}

void TagSection::beginFunction(const MachineFunction &MF) {
  if (!Context::getIfExists(M.getContext()))
    return;
  FunctionTags = tagsOf(MF.getFunction());
  Spans.emplace(findLoops(MF, KindTable::of(M)->reasons()));
  if ((FunctionTags.empty() && Spans->empty()) || !canWrite())
    Spans.reset();
  else if (!FunctionTags.empty())
    placeBefore(MF.front());
}

void TagSection::beginInstruction(const MachineInstr &MI) {
  if (MI.getTags().getStorage() || MI.isBundledWithSucc() || Spans)
    beginRecord(MI);
  if (EndsAtLabel && (!MI.isMetaInstruction() || MI.isEHLabel()))
    EndsAtLabel = nullptr;
}

void TagSection::beginRecord(const MachineInstr &MI) {
  TagSet Tags = emittedTags(MI);
  bool BeginsBlock = Spans && !BlockEnd && !MI.isMetaInstruction();
  if ((!Tags.empty() || BeginsBlock) && canWrite()) {
    CodePlace Start = placeBefore(*MI.getParent());
    if (BeginsBlock) {
      BlockEnd = lastCodeOf(*MI.getParent());
      Spans->enter(Chunks.back(), *MI.getParent(), Start);
    }
    if ((IsInRecord = !Tags.empty()))
      Chunks.back().Records.push_back(
          {{Start, Start}, classOf(MI), Tags, isOneJump(MI)});
    Chunks.back().End = Start;
  }
}

void TagSection::endInstruction(const MachineInstr &MI) {
  if (IsInRecord || &MI == BlockEnd)
    endRecord(MI);
}

void TagSection::endRecord(const MachineInstr &MI) {
  bool EndsRecord = std::exchange(IsInRecord, false);
  if (&MI == BlockEnd)
    BlockEnd = nullptr;
  // Inline assembly may end in another section. Its record then stays empty.
  if (currentSection() != Chunks.back().Section)
    return;
  Chunk &C = Chunks.back();
  C.End = currentPlace();
  if (EndsRecord)
    C.Records.back().End = C.End;
  EndsAtLabel = MI.getParent();
}

void TagSection::endFunction(const MachineFunction &MF) {
  if (!Chunks.empty()) {
    if (Spans)
      Spans->leave(Chunks.back());
    AP.OutStreamer->pushSection();
    for (const Chunk &C : Chunks)
      Writer->write(C, MF.getFunction(), FunctionTags);
    AP.OutStreamer->popSection();
  }
  Chunks.clear();
  FunctionTags.clear();
  Spans.reset();
  EndsAtLabel = nullptr;
}

void TagSection::beginGlobal(const GlobalVariable &Global) {
  for (GlobalChunk &C : addChunks(Global)) {
    C.Section = currentSection();
    C.Label = emitLabel(/*IsNamed=*/true);
  }
}

void TagSection::endModule() {
  if (!Context::getIfExists(M.getContext()))
    return;
  DenseSet<const GlobalVariable *> Labelled;
  for (const GlobalChunk &C : Globals)
    Labelled.insert(&C.Global);
  for (const GlobalVariable &Global : M.globals()) {
    if (Global.isDeclarationForLinker() || Labelled.contains(&Global))
      continue;
    for (GlobalChunk &C : addChunks(Global))
      // The assembler puts a local common symbol there.
      if (TargetLoweringObjectFile::getKindForGlobal(&Global, AP.TM)
              .isBSSLocal()) {
        C.Section = static_cast<MCSectionELF *>(
            AP.getObjFileLowering().getBSSSection());
        C.Label = AP.getSymbol(&Global);
      }
  }
  if (!Writer)
    return;
  AP.OutStreamer->pushSection();
  for (const GlobalChunk &C : Globals)
    Writer->write(C);
  Writer->finish();
  AP.OutStreamer->popSection();
}

std::unique_ptr<AsmPrinterHook>
carry::createTagSection(AsmPrinter &AP, const Module &M, bool IsAlone) {
  return Mode == SectionMode::None
             ? nullptr
             : std::make_unique<TagSection>(AP, M, IsAlone);
}
