//===- UnpackedTable.cpp - A module's table of values ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/section-format.md has the words of this file, under "Packed tables".
///
//===----------------------------------------------------------------------===//

#include "UnpackedTable.h"
#include "ByteReader.h"
#include "Core/Emission/NumberBuffer.h"
#include "llvm-c/OrcTags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include <unordered_map>

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::carry::encoding;

namespace {

enum Part { Values, Pages, Heads, Members, Pairs, NumbersOfWords, NumParts };
using Parts = std::array<std::string, NumParts>;

struct Form {
  uint64_t Type, Kind, String;
  /// That of a lone word.
  uint64_t Node = 0;
};

struct NumberStream {
  ByteReader Steps;
  uint64_t Last = 0;
};

class Unpacker {
public:
  Unpacker(UnpackedTable &Table, const Parts &Stored)
      : Table(Table), HeadBytes(Stored[Heads]), PairBytes(Stored[Pairs]),
        OfMembers{ByteReader(Stored[Members])},
        OfWords{ByteReader(Stored[NumbersOfWords])} {
    for (ByteReader Steps(Stored[Pages]); Steps.hasMore();)
      PageNumbers.push_back(Steps.number() +
                            (PageNumbers.empty() ? 0 : PageNumbers.back()));
  }

  Error readLists();

private:
  UnpackedTable &Table;
  ByteReader HeadBytes, PairBytes;
  NumberStream OfMembers, OfWords;
  std::vector<uint64_t> PageNumbers;
  std::vector<Form> Forms;
  std::vector<TagRun> NumberedSets;
  uint64_t LastNode = 0;
  std::unordered_map<int64_t, uint64_t> NodeOfNumber;
  std::unordered_map<int64_t, int64_t> LastPaired;
  bool IsMalformed = false;

  bool isSound() {
    return !IsMalformed && HeadBytes.isSound() && PairBytes.isSound() &&
           OfMembers.Steps.isSound() && OfWords.Steps.isSound();
  }
  SmallVector<int64_t> take(NumberStream &From, uint64_t Count);
  uint64_t addNode(std::optional<uint64_t> Word, ArrayRef<int64_t> Numbers);
  void addPairs(uint64_t Kind, int64_t Number);
  void addRun(const Form &F, uint64_t Count);
  Form readForm(uint64_t Index);
  TagRun readSet(uint64_t FirstForm);
  PackedRecord readRecord();
};

} // namespace

SmallVector<int64_t> Unpacker::take(NumberStream &From, uint64_t Count) {
  constexpr unsigned PageSize = 1 << PageBits;
  SmallVector<int64_t> Numbers;
  while (Count-- && isSound()) {
    From.Last += From.Steps.step();
    if (uint64_t Page = From.Last / PageSize; Page < PageNumbers.size())
      Numbers.push_back(PageNumbers[Page] * PageSize + From.Last % PageSize);
    else
      IsMalformed = true;
  }
  return Numbers;
}

uint64_t Unpacker::addNode(std::optional<uint64_t> Word,
                           ArrayRef<int64_t> Numbers) {
  NumberBuffer Node;
  Node.addUnsigned(Word.has_value() + Numbers.size());
  if (Word) {
    Node.push_back(LLVMTagOperandString);
    Node.addUnsigned(*Word);
  }
  for (int64_t Number : Numbers) {
    Node.push_back(LLVMTagOperandInteger);
    Node.addSigned(Number);
  }
  Table.Plain += Node;
  return Table.Plain.size() - Node.size();
}

void Unpacker::addPairs(uint64_t Kind, int64_t Number) {
  int64_t &Last = LastPaired.try_emplace(Number, -1).first->second;
  while (uint64_t Code = PairBytes.number()) {
    uint64_t Zigzag = (Code - 1) / 2;
    Last = uint64_t(Last) + (Zigzag % 2 ? ~(Zigzag / 2) : Zigzag / 2);
    Table.Tags.push_back({Kind, addNode(std::nullopt, {Number, Last})});
    if (Code % 2)
      break;
  }
}

void Unpacker::addRun(const Form &F, uint64_t Count) {
  switch (F.Type) {
  case RunOfNodes:
    while (Count-- && isSound())
      Table.Tags.push_back({F.Kind, LastNode += OfMembers.Steps.step()});
    return;
  case RunOfNumbers:
  case RunOfPairedNumbers: {
    SmallVector<int64_t> Numbers = take(OfMembers, Count);
    for (int64_t Number : Numbers) {
      uint64_t &Node = NodeOfNumber[Number];
      if (!Node)
        Node = addNode(std::nullopt, Number);
      Table.Tags.push_back({F.Kind, Node});
    }
    if (F.Type == RunOfPairedNumbers)
      for (int64_t Number : Numbers)
        addPairs(F.String, Number);
    return;
  }
  case WordWithNumbers:
    return Table.Tags.push_back(
        {F.Kind, addNode(F.String, take(OfWords, Count))});
  case LoneWord:
    return Table.Tags.push_back({F.Kind, F.Node});
  default:
    IsMalformed = true;
  }
}

Form Unpacker::readForm(uint64_t Index) {
  if (Index == Forms.size()) {
    Form New{HeadBytes.number(), HeadBytes.number(), HeadBytes.number()};
    if (New.Type == LoneWord)
      New.Node = addNode(New.String, {});
    Forms.push_back(New);
  }
  IsMalformed |= Index >= Forms.size();
  return IsMalformed ? Form{} : Forms[Index];
}

TagRun Unpacker::readSet(uint64_t FirstForm) {
  size_t First = Table.Tags.size();
  Form F = readForm(FirstForm);
  bool GetsNumber = F.Type < WordWithNumbers;
  for (;; F = readForm(HeadBytes.number())) {
    uint64_t Head = F.Type == LoneWord ? 0 : HeadBytes.number();
    addRun(F, Head / 2);
    if (Head % 2 == 0)
      break;
  }
  TagRun Set{First, Table.Tags.size()};
  if (GetsNumber)
    NumberedSets.push_back(Set);
  return Set;
}

PackedRecord Unpacker::readRecord() {
  uint8_t First = HeadBytes.fixed(1);
  PackedRecord Record{
      uint8_t(First >> SizeBits), uint8_t(First % (1 << SizeBits)), false, {}};
  uint64_t Next;
  while ((Next = HeadBytes.number()) <= AlsoReturn && isSound()) {
    Record.HasGap |= Next == GapFirst;
    Record.Class |= Next == AlsoReturn ? LLVMTagReturn : 0;
  }
  uint64_t Index = (Next - NewSet) / 2;
  if (Next % 2 == NewSet % 2)
    Record.Tags = readSet(Index);
  else if (Index < NumberedSets.size())
    Record.Tags = NumberedSets.rbegin()[Index];
  else
    IsMalformed = true;
  return Record;
}

Error Unpacker::readLists() {
  while (HeadBytes.hasMore() && isSound()) {
    auto &List = Table.Lists.emplace_back();
    for (uint64_t Count = HeadBytes.number(); Count && isSound(); --Count)
      List.push_back(readRecord());
  }
  return isSound() ? Error::success()
                   : damagedTags("a packed record is malformed");
}

static Error readPart(ByteReader &From, std::string &Part) {
  constexpr uint64_t LargestPart = 1 << 30;
  uint64_t Size = From.number();
  StringRef Stored = From.bytes(From.number());
  if (!From.isSound() || Size > LargestPart)
    return damagedTags("a part of a table has no valid size");
  if (Size == Stored.size()) {
    Part = Stored;
    return Error::success();
  }
  if (!compression::zstd::isAvailable())
    return createStringError("its tags need an LLVM that is built with zstd");
  SmallVector<uint8_t, 0> Bytes;
  Error E =
      compression::zstd::decompress(arrayRefFromStringRef(Stored), Bytes, Size);
  Part = toStringRef(Bytes);
  return E;
}

Expected<UnpackedTable> UnpackedTable::read(StringRef Bytes) {
  ByteReader From(Bytes);
  uint64_t Version = From.fixed(1), Size = From.number();
  if (!From.isSound() || Size > Bytes.size())
    return damagedTags("a table is cut short");
  UnpackedTable Table;
  if (Version == 1 || !From.fixed(1)) {
    Table.Plain = Bytes.take_front(Size);
    return Table;
  }
  Parts Stored;
  for (std::string &Part : Stored)
    if (Error E = readPart(From, Part))
      return std::move(E);
  Table.Plain = std::move(Stored[Values]);
  if (Error E = Unpacker(Table, Stored).readLists())
    return std::move(E);
  return Table;
}
