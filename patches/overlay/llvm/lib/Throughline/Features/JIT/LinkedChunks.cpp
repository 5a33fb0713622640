//===- LinkedChunks.cpp - The records of a linked object ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// JITLink relocates the sections that it does not load too. So the default
/// sections serve, also those of an object from a cache, and the memory of the
/// code is laid out as it is with no tags.
///
//===----------------------------------------------------------------------===//

#include "LinkedChunks.h"
#include "ByteReader.h"
#include <map>

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::carry::encoding;
using namespace llvm::jitlink;

namespace {

struct SectionNames {
  StringLiteral Records, Values;
  bool IsLoaded;
};

constexpr SectionNames TagSections[] = {
    {".llvm_tags", ".llvm_tag_values", false},
    {"llvm_tags_code", "llvm_tag_values", true},
    {"llvm_tags", "llvm_tag_values", true}};

/// Reads what follows the head of one chunk.
class ChunkReader {
public:
  ChunkReader(ByteReader &From, UnpackedTable &Table, LinkedChunk &Chunk)
      : From(From), Table(Table), Chunk(Chunk) {}

  void readOwnTags(LLVMTagScope Scope) {
    Chunk.Spans[Scope].push_back(
        {Chunk.Start, Chunk.Size, readTags(From.number())});
  }
  void readLoops();
  Error readPackedRecords();
  void readPlainRecords();

private:
  ByteReader &From;
  UnpackedTable &Table;
  LinkedChunk &Chunk;
  uint64_t LastNode = 0;

  TagRun readTags(uint64_t Count);
  void addRecord(uint64_t &End, uint64_t Gap, TaggedSpan Record);
};

class SectionReader {
public:
  SectionReader(LinkGraph &G, const SectionNames &Names,
                std::vector<LinkedChunk> &Chunks)
      : G(G), Names(Names), Chunks(Chunks) {}

  Error read(const Block &Records);

private:
  LinkGraph &G;
  const SectionNames &Names;
  std::vector<LinkedChunk> &Chunks;
  std::map<uint64_t, std::shared_ptr<UnpackedTable>> Tables;

  bool isLittleEndian() const {
    return G.getEndianness() == endianness::little;
  }
  Expected<std::shared_ptr<UnpackedTable>> tableAt(uint64_t Address);
  Error readChunk(unsigned Version, StringRef Bytes, uint64_t Address);
};

} // namespace

static StringRef contentOf(const Block &B) {
  return B.isZeroFill() ? "" : StringRef(B.getContent().data(), B.getSize());
}

TagRun ChunkReader::readTags(uint64_t Count) {
  size_t First = Table.Tags.size();
  while (Count-- && From.isSound())
    Table.Tags.push_back({From.number(), LastNode += From.step()});
  return {First, Table.Tags.size()};
}

void ChunkReader::readLoops() {
  uint64_t First = Chunk.Start;
  for (uint64_t Loops = From.number(); Loops && From.isSound(); --Loops) {
    // Its number, and its parent's.
    From.step();
    From.number();
    uint64_t Bits = From.number(), End = First;
    SmallVector<TaggedSpan, 2> Pieces;
    for (uint64_t Left = Bits >> RangesShift; Left && From.isSound(); --Left) {
      Pieces.push_back({End + From.number(), From.number(), {}});
      End = Pieces.back().Start + Pieces.back().Size;
      First = Pieces.front().Start;
    }
    uint64_t Header = First + (Bits & HeaderIsLater ? From.number() : 0);
    if (!(Bits & LoopHasTags))
      continue;
    // What made it.
    From.number();
    TagRun Tags = readTags(From.number());
    for (const TaggedSpan &Piece : Pieces)
      Chunk.Spans[LLVMTagScopeLoop].push_back(
          {Piece.Start, Piece.Size, Tags, /*Class=*/0,
           Bits & HeaderIsElsewhere ? 0 : Header});
  }
}

void ChunkReader::addRecord(uint64_t &End, uint64_t Gap, TaggedSpan Record) {
  Record.Start = End + Gap;
  End = Record.Start + Record.Size;
  if (Record.Size)
    Chunk.Spans[LLVMTagScopeInstruction].push_back(Record);
}

Error ChunkReader::readPackedRecords() {
  uint64_t List = From.number();
  if (!List--)
    return Error::success();
  if (List >= Table.Lists.size())
    return damagedTags("a function's packed records are missing");
  // How many distances follow.
  From.number();
  uint64_t End = Chunk.Start;
  std::optional<uint64_t> OtherHalf;
  for (const PackedRecord &Record : std::exchange(Table.Lists[List], {})) {
    uint64_t Gap = Record.HasGap ? From.number() : 0, Size = Record.Size;
    if (Size == OwnDistance) {
      Size = From.number();
    } else if (Size == HalfDistance && OtherHalf) {
      Size = *std::exchange(OtherHalf, std::nullopt);
    } else if (Size == HalfDistance) {
      uint64_t Both = From.number();
      Size = Both % SecondHalf;
      OtherHalf = Both / SecondHalf;
    }
    addRecord(End, Gap, {0, Size, Record.Tags, Record.Class});
  }
  return Error::success();
}

void ChunkReader::readPlainRecords() {
  for (uint64_t End = Chunk.Start; From.hasMore();) {
    uint64_t Head = From.number(), Gap = Head & HasGapBit ? From.number() : 0;
    addRecord(End, Gap,
              {0, From.number(), readTags((Head >> CountShift) + 1),
               unsigned(Head & ClassBits)});
  }
  sort(Chunk.Spans[LLVMTagScopeInstruction],
       [](const auto &A, const auto &B) { return A.Start < B.Start; });
}

Expected<std::shared_ptr<UnpackedTable>>
SectionReader::tableAt(uint64_t Address) {
  std::shared_ptr<UnpackedTable> &Known = Tables[Address];
  if (Known)
    return Known;
  if (Section *Values = G.findSectionByName(Names.Values))
    for (const Block *B : Values->blocks())
      if (uint64_t Offset = Address - B->getAddress().getValue();
          Offset < contentOf(*B).size()) {
        auto Table = UnpackedTable::read(contentOf(*B).drop_front(Offset));
        if (!Table)
          return Table.takeError();
        return Known = std::make_shared<UnpackedTable>(std::move(*Table));
      }
  return damagedTags("a table of values is missing");
}

/// Where the global lies that the node of names at \p Names names, or 0.
static uint64_t addressByName(LinkGraph &G, const UnpackedTable &Table,
                              uint64_t Names) {
  LLVMTag Node = {};
  Node.Table = Table.bytes();
  Node.Node = Node.Table + Names;
  const char *Name = LLVMTagGetString(&Node, 0);
  Symbol *Found = Name ? G.findDefinedSymbolByName(G.intern(Name)) : nullptr;
  return Found ? Found->getAddress().getValue() : 0;
}

Error SectionReader::readChunk(unsigned Version, StringRef Bytes,
                               uint64_t Address) {
  ByteReader From(Bytes, isLittleEndian());
  auto ReadAddress = [&] {
    uint64_t Field = Names.IsLoaded ? Address + From.offset() : 0;
    return (Field + From.fixed(G.getPointerSize())) &
           maskTrailingOnes<uint64_t>(8 * G.getPointerSize());
  };
  uint64_t Base = ReadAddress();
  auto Table = tableAt(ReadAddress());
  if (!Table)
    return Table.takeError();
  uint64_t NamesNode = From.number();
  LinkedChunk Chunk{Base + (Version == 1 ? 0 : From.number()), From.number(),
                    *Table};
  uint64_t What = Version == 1 ? Code : From.number();
  if (NamesNode >= (*Table)->Plain.size())
    return damagedTags("a chunk has no name");
  if (What > PlacedGlobal)
    Chunk.Start = addressByName(G, **Table, NamesNode);

  ChunkReader Reader(From, **Table, Chunk);
  if (What != Code)
    Reader.readOwnTags(What == TaggedFunction ? LLVMTagScopeFunction
                                              : LLVMTagScopeGlobal);
  if (What < PlacedGlobal && Version != 1) {
    Reader.readLoops();
    if (Error E = Reader.readPackedRecords())
      return E;
  }
  if (What < PlacedGlobal)
    Reader.readPlainRecords();
  if (!From.isSound())
    return damagedTags("a chunk is cut short");
  if (Chunk.Start && Chunk.Size)
    Chunks.push_back(std::move(Chunk));
  return Error::success();
}

Error SectionReader::read(const Block &Records) {
  for (ByteReader From(contentOf(Records), isLittleEndian()); From.hasMore();) {
    unsigned Version = From.fixed(1);
    if (Version < 1 || Version > LatestVersion)
      return createStringError("its tags are of version " + Twine(Version) +
                               ", which this LLVM cannot read");
    uint64_t Size = From.fixed(4);
    uint64_t Address = Records.getAddress().getValue() + From.offset();
    if (Error E = readChunk(Version, From.bytes(Size), Address))
      return E;
  }
  return Error::success();
}

void carry::tieRecordsToCode(LinkGraph &G) {
  for (const SectionNames &Names : TagSections) {
    Section *Records = G.findSectionByName(Names.Records);
    if (!Records)
      continue;
    for (Block *B : Records->blocks()) {
      SmallPtrSet<Block *, 1> Subjects;
      for (Edge &E : B->edges())
        if (Symbol &To = E.getTarget();
            To.isDefined() && &To.getBlock() != B &&
            To.getSection().getName() != Names.Values)
          Subjects.insert(&To.getBlock());
      // The records of globals that only their symbols place have no subject.
      Symbol &Start = G.addAnonymousSymbol(*B, 0, 0, /*IsCallable=*/false,
                                           /*IsLive=*/Subjects.empty());
      for (Block *Subject : Subjects)
        Subject->addEdge(Edge::KeepAlive, 0, Start, 0);
    }
  }
}

Expected<std::vector<LinkedChunk>> carry::readChunks(LinkGraph &G) {
  std::vector<LinkedChunk> Chunks;
  for (const SectionNames &Names : TagSections)
    if (Section *Records = G.findSectionByName(Names.Records)) {
      SectionReader Reader(G, Names, Chunks);
      for (const Block *B : Records->blocks())
        if (Error E = Reader.read(*B))
          return createFileError(G.getName(), std::move(E));
    }
  return Chunks;
}
