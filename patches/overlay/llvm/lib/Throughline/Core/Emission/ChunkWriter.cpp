//===- ChunkWriter.cpp - The tag section's bytes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ChunkWriter.h"
#include "SharedSets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/CRC.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::carry::encoding;

ChunkWriter::ChunkWriter(AsmPrinter &AP, const Module &M, bool IsLoaded)
    : AP(AP), M(M), IsLoaded(IsLoaded),
      // The linkers of these two change the size of code.
      KnowsOffsets(!AP.OutStreamer->hasRawTextSupport() &&
                   !AP.OutContext.getTargetTriple().isRISCV() &&
                   !AP.OutContext.getTargetTriple().isLoongArch()),
      Layout(AP, M, IsLoaded), Table(AP, M),
      TableStart(AP.createTempSymbol("tag_values")), NoteTakers(noteChunks(M)) {
  for (const GlobalAlias &Alias : M.aliases())
    Aliases[Alias.getAliaseeObject()].push_back(&Alias);
}

/// A loaded section gets relative addresses, which the loader need not touch.
void ChunkWriter::emitAddress(const MCSymbol *Target) {
  unsigned Size = versions::asmInfo(AP).getCodePointerSize();
  if (!Target)
    return AP.OutStreamer->emitIntValue(0, Size);
  if (!IsLoaded)
    return AP.OutStreamer->emitSymbolValue(Target, Size);
  MCSymbol *Here = AP.OutContext.createTempSymbol("tag");
  AP.OutStreamer->emitLabel(Here);
  AP.emitLabelDifference(Target, Here, Size);
}

/// In pieces, so that assembly has no line as long as a table.
void ChunkWriter::emitBytes(StringRef Bytes) {
  size_t PieceSize = AP.OutStreamer->hasRawTextSupport() ? 64 : Bytes.size();
  for (; !Bytes.empty(); Bytes = Bytes.substr(PieceSize))
    AP.OutStreamer->emitBytes(Bytes.take_front(PieceSize));
}

void ChunkWriter::flushNumbers() {
  emitBytes(Numbers);
  Numbers.clear();
}

static int64_t betweenOffsets(CodeRange Range) {
  return Range.End.Offset - Range.Start.Offset;
}

static const MCExpr *betweenLabels(CodeRange Range, MCContext &Ctx) {
  return MCBinaryExpr::createSub(
      MCSymbolRefExpr::create(Range.End.Label, Ctx),
      MCSymbolRefExpr::create(Range.Start.Label, Ctx), Ctx);
}

/// Within a fragment of an object it is known now, as MCObjectStreamer has it.
std::optional<uint64_t> ChunkWriter::knownDistance(CodeRange Range) const {
  const MCSymbol *Start = Range.Start.Label, *End = Range.End.Label;
  if (Start == End)
    return betweenOffsets(Range);
  if (KnowsOffsets && Start->getFragment() == End->getFragment())
    return End->getOffset() - Start->getOffset() + betweenOffsets(Range);
  return std::nullopt;
}

void ChunkWriter::addSum(const MCExpr *Unknown, int64_t Known) {
  MCContext &Ctx = AP.OutContext;
  flushNumbers();
  AP.OutStreamer->emitULEB128Value(
      Known ? MCBinaryExpr::createAdd(Unknown,
                                      MCConstantExpr::create(Known, Ctx), Ctx)
            : Unknown);
}

void ChunkWriter::addDistance(CodeRange Range) {
  if (std::optional<uint64_t> Known = knownDistance(Range))
    Numbers.addUnsigned(*Known);
  else
    addSum(betweenLabels(Range, AP.OutContext), betweenOffsets(Range));
}

void ChunkWriter::addTwoDistances(CodeRange Low, CodeRange High) {
  MCContext &Ctx = AP.OutContext;
  auto *Shifted = MCBinaryExpr::createMul(
      betweenLabels(High, Ctx), MCConstantExpr::create(SecondHalf, Ctx), Ctx);
  addSum(MCBinaryExpr::createAdd(betweenLabels(Low, Ctx), Shifted, Ctx),
         betweenOffsets(Low) + SecondHalf * betweenOffsets(High));
}

void ChunkWriter::see(CarriedTag Tag) {
  for (const auto &Taker : NoteTakers)
    Taker->see(Tag);
}

SmallVector<ChunkWriter::Item, 4>
ChunkWriter::itemsOf(ArrayRef<CarriedTag> Tags) {
  SmallVector<Item, 4> Items;
  for (const CarriedTag &Tag : Tags) {
    see(Tag);
    Items.push_back({Table.addKind(Tag.Kind), Table.add(*Tag.Node)});
  }
  return Items;
}

void ChunkWriter::addItems(ArrayRef<Item> Items) {
  for (auto [Kind, Node] : Items) {
    Numbers.addUnsigned(Kind);
    Numbers.addSigned(Node - std::exchange(LastNode, Node));
  }
}

void ChunkWriter::addTagList(ArrayRef<CarriedTag> Tags) {
  Numbers.addUnsigned(Tags.size());
  addItems(itemsOf(Tags));
}

/// Its symbol, then those of its aliases.
SmallVector<StringRef, 2>
ChunkWriter::namesOf(const GlobalObject &Owner) const {
  SmallVector<StringRef, 2> Names = {AP.getSymbol(&Owner)->getName()};
  for (const GlobalAlias *Alias : Aliases.lookup(&Owner))
    Names.push_back(AP.getSymbol(Alias)->getName());
  return Names;
}

void ChunkWriter::beginChunk(ArrayRef<StringRef> Names, const MCSymbol *Base,
                             CodePlace Start) {
  MCSymbol *Body = AP.createTempSymbol("tag");
  ChunkEnd = AP.createTempSymbol("tag");
  AP.OutStreamer->emitInt8(LatestVersion);
  AP.emitLabelDifference(ChunkEnd, Body, 4);
  AP.OutStreamer->emitLabel(Body);
  emitAddress(Base);
  emitAddress(TableStart);

  SmallVector<Metadata *, 2> Strings;
  for (StringRef Name : Names)
    Strings.push_back(MDString::get(M.getContext(), Name));
  Numbers.addUnsigned(Table.add(*MDNode::get(M.getContext(), Strings)));
  addDistance({Base, Start});
  LastNode = 0;
}

void ChunkWriter::endChunk() {
  flushNumbers();
  AP.OutStreamer->emitLabel(ChunkEnd);
}

void ChunkWriter::addLoops(const Chunk &C) {
  Numbers.addUnsigned(C.Loops.size());
  CodePlace LastStart = C.Start;
  int64_t LastNumber = 0;
  for (const auto &[L, Part] : C.Loops) {
    CodePlace Start = Part.Ranges.front().Start;
    unsigned Bits = !Part.Header.Label     ? HeaderIsElsewhere
                    : Part.Header != Start ? HeaderIsLater
                                           : 0;
    Numbers.addSigned(Part.Number - std::exchange(LastNumber, Part.Number));
    Numbers.addUnsigned(Part.ParentNumber ? Part.Number - Part.ParentNumber
                                          : 0);
    Numbers.addUnsigned(Part.Ranges.size() << RangesShift | Bits |
                        (L->Tags.empty() ? 0 : LoopHasTags));
    CodePlace At = std::exchange(LastStart, Start);
    for (CodeRange Range : Part.Ranges) {
      addDistance({std::exchange(At, Range.End), Range.Start});
      addDistance(Range);
    }
    if (Bits == HeaderIsLater)
      addDistance({Start, Part.Header});
    if (!L->Tags.empty()) {
      Numbers.addUnsigned(Table.add(*L->Steps));
      addTagList(L->Tags.tags());
    }
  }
}

void ChunkWriter::addPacked(ArrayRef<const Record *> Records, CodePlace At) {
  Numbers.addUnsigned(Records.empty() ? 0 : Packed.beginList(Records.size()));
  if (Records.empty())
    return;
  SmallVector<std::pair<CodeRange, std::optional<CodeRange>>, 32> Distances;
  std::optional<size_t> OpenHalf;
  for (const Record *R : Records) {
    CodeRange Gap = {std::exchange(At, R->End), R->Start};
    PackedRecords::Head Head = {R->Class, knownDistance(Gap) != 0u,
                                OwnDistance};
    if (Head.HasGap)
      Distances.push_back({Gap, std::nullopt});
    uint64_t Size = knownDistance(*R).value_or(0);
    if (Size && Size < HalfDistance)
      Head.Size = Size;
    else if (R->IsShort)
      Head.Size = HalfDistance;

    if (Head.Size == HalfDistance && OpenHalf) {
      Distances[*std::exchange(OpenHalf, std::nullopt)].second = *R;
    } else if (Head.Size == HalfDistance || !Head.Size) {
      if (Head.Size)
        OpenHalf = Distances.size();
      Distances.push_back({*R, std::nullopt});
    }
    Packed.add(Head, R->Tags, [&](CarriedTag Tag) { see(Tag); });
  }
  Numbers.addUnsigned(Distances.size());
  for (auto [Low, High] : Distances)
    if (High)
      addTwoDistances(Low, *High);
    else
      addDistance(Low);
}

static Bag plainTagsOf(const SetParts &P) {
  return unite(unite(P.Work, P.Access), unite(P.Reason, P.Beside));
}

static Bag claimTagsOf(const SetParts &P) {
  return unite(P.WorkClaims, P.AccessClaims);
}

void ChunkWriter::addPlain(ArrayRef<const Record *> Records, CodePlace At) {
  SmallVector<const Group *, 0> Large;
  for (const Record *R : Records)
    if (!isSmall(bagOf(R->Tags)))
      for (Bag Half :
           {plainTagsOf(partsOf(R->Tags)), claimTagsOf(partsOf(R->Tags))})
        if (Half.isShown() && !isSmall(Half))
          Large.push_back(Half.asGroup());
  auto Shared = addSharedSets(Table, Large, [&](CarriedTag Tag) { see(Tag); });

  for (const Record *R : Records) {
    SetParts Listed = partsOf(R->Tags);
    SmallVector<Item, 4> Items;
    if (!isSmall(bagOf(R->Tags))) {
      if (uint32_t Set = Shared.lookup(plainTagsOf(Listed).asGroup())) {
        Items.push_back({SetOfPlainTags, Set});
        Listed.Work = Listed.Access = Listed.Reason = Listed.Beside = {};
      }
      if (uint32_t Set = Shared.lookup(claimTagsOf(Listed).asGroup())) {
        Items.push_back({SetOfClaims, Set});
        Listed.WorkClaims = Listed.AccessClaims = {};
      }
    }
    TagSet Rest =
        Items.empty() ? R->Tags : makeSet(bagOf(R->Tags).store(), Listed);
    Items.append(itemsOf(Rest.tags()));

    CodeRange Gap = {std::exchange(At, R->End), R->Start};
    bool HasGap = knownDistance(Gap) != 0u;
    Numbers.addUnsigned(unsigned(R->Class) | (HasGap ? HasGapBit : 0) |
                        (Items.size() - 1) << CountShift);
    if (HasGap)
      addDistance(Gap);
    addDistance(*R);
    addItems(Items);
  }
}

/// A packed set is flattened, which a chain of large ones cannot afford.
static bool canFlattenAll(ArrayRef<Record> Records) {
  constexpr size_t StepsPerRecord = 64;
  size_t Budget = StepsPerRecord * Records.size();
  DenseSet<const SetStorage *> Seen;
  return all_of(Records, [&](const Record &R) {
    return !bagOf(R.Tags).asGroup() ||
           !Seen.insert(R.Tags.getStorage()).second ||
           spendOn(bagOf(R.Tags), Budget);
  });
}

void ChunkWriter::write(const Chunk &C, const Function &F,
                        ArrayRef<CarriedTag> OwnTags) {
  Layout.switchToRecords(*C.Section, *C.Start.Label, *AP.CurrentFnSym);
  beginChunk(namesOf(F), Layout.baseOf(*C.Section, *C.Start.Label), C.Start);
  addDistance(C);
  Numbers.addUnsigned(OwnTags.empty() ? Code : TaggedFunction);
  if (!OwnTags.empty())
    addTagList(OwnTags);
  addLoops(C);

  // A running program and a linker read only plain records.
  std::optional<bool> PacksLarge;
  auto MayPack = [&](Bag Tags) {
    if (isSmall(Tags))
      return true;
    if (!PacksLarge)
      PacksLarge = canFlattenAll(C.Records);
    return *PacksLarge;
  };
  std::vector<const Record *> ToPack, Plain;
  ToPack.reserve(C.Records.size());
  for (const Record &R : C.Records) {
    bool Packs = !IsLoaded && !hasClaims(R.Tags) && MayPack(bagOf(R.Tags));
    (Packs ? ToPack : Plain).push_back(&R);
  }
  addPacked(ToPack, C.Start);
  addPlain(Plain, C.Start);

  SmallVector<CarriedTag, 4> Notes;
  for (const auto &Taker : NoteTakers)
    Notes.append(Taker->take());
  if (!Notes.empty()) {
    Numbers.addUnsigned((Notes.size() - 1) << CountShift);
    Numbers.addUnsigned(0);
    addItems(itemsOf(Notes));
  }
  endChunk();
}

static std::optional<uint32_t> checksumOf(const GlobalVariable &Global) {
  Constant *Bytes = ReadByteArrayFromGlobal(&Global, 0);
  if (auto *Data = dyn_cast_or_null<ConstantDataArray>(Bytes))
    return crc32(arrayRefFromStringRef(Data->getRawDataValues()));
  if (Bytes)
    return crc32(std::vector<uint8_t>(Bytes->getType()->getArrayNumElements()));
  return std::nullopt;
}

void ChunkWriter::write(const GlobalChunk &C) {
  // No section can be linked to a constant that linkers merge. An address would
  // keep it alive, or else be another's once it is dropped. Only a running
  // program cannot do with its name.
  bool IsMerged = C.Section && C.Section->getFlags() & ELF::SHF_MERGE;
  bool IsPlaced =
      C.Label && !C.Global.isThreadLocal() && (IsLoaded || !IsMerged);
  std::optional<uint32_t> Checksum =
      IsMerged && !IsPlaced ? checksumOf(C.Global) : std::nullopt;
  if (!C.Section || IsMerged)
    Layout.switchToLooseRecords(C.Section);
  else
    Layout.switchToRecords(*C.Section, *C.Label, *AP.getSymbol(&C.Global));

  const MCSymbol *Start = IsPlaced ? C.Label : nullptr;
  const MCSymbol *Base =
      IsPlaced && !IsMerged ? Layout.baseOf(*C.Section, *Start) : Start;
  if (C.PartName.empty())
    beginChunk(namesOf(C.Global), Base, Start);
  else
    beginChunk(C.PartName, Base, {Start, IsPlaced ? C.Offset : 0});
  Numbers.addUnsigned(C.Size);
  Numbers.addUnsigned(IsPlaced   ? PlacedGlobal
                      : Checksum ? MergedConstant
                                 : NamedGlobal);
  addTagList(C.Tags);
  if (Checksum)
    Numbers.addUnsigned(*Checksum);
  endChunk();
}

void ChunkWriter::finish() {
  Layout.switchToValues();
  AP.OutStreamer->emitLabel(TableStart);
  StringRef Values = Table.finish();
  if (IsLoaded)
    emitBytes(Values);
  else
    emitBytes(Packed.finish(Values, KindTable::of(M)->hasClaims()));
}
