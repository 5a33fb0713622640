//===- PackedRecords.cpp - Records in few bytes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PackedRecords.h"
#include "Core/Storage/Sets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/Compression.h"
#include <unordered_set>

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::carry::encoding;

namespace {
/// zstd's levels. The highest save 3%, and can cost as much as a compile at
/// -O0.
enum Effort { Uncompressed, ForValues = 1, ForStreams = 8 };
} // namespace

void PackedRecords::ItemList::addNumber(uint64_t Number) {
  AreNumbers.push_back(true);
  Steps.addSigned(Number - std::exchange(LastNumber, Number));
}

void PackedRecords::ItemList::addStep(int64_t Step) {
  AreNumbers.push_back(false);
  Steps.addSigned(Step);
}

template <typename VisitorT>
void PackedRecords::ItemList::visit(VisitorT Visit) const {
  const uint8_t *Next = Steps.str().bytes_begin();
  uint64_t Number = 0;
  for (unsigned I = 0; I < AreNumbers.size(); ++I) {
    uint64_t Step = decodeSLEB128AndInc(Next, /*end=*/nullptr);
    Visit(AreNumbers[I], AreNumbers[I] ? Number += Step : Step);
  }
}

static std::optional<uint64_t> numberIn(const Metadata *Operand) {
  auto *C = mdconst::dyn_extract_or_null<ConstantInt>(Operand);
  if (!C || C->getBitWidth() == 1 || C->getBitWidth() > 64)
    return std::nullopt;
  return C->getSExtValue();
}

static uint64_t numberAt(const CarriedTag &Tag, unsigned Index) {
  return *numberIn(Tag.Node->getOperand(Index));
}

static bool areNumbers(ArrayRef<MDOperand> Operands) {
  return all_of(Operands,
                [](const MDOperand &MD) { return numberIn(MD).has_value(); });
}

static bool allHaveNumbers(ArrayRef<CarriedTag> Tags, unsigned Count) {
  return all_of(Tags, [&](const CarriedTag &Tag) {
    return isa<MDTuple>(Tag.Node) && Tag.Node->getNumOperands() == Count &&
           areNumbers(Tag.Node->operands());
  });
}

static ArrayRef<CarriedTag> ofFirstKind(ArrayRef<CarriedTag> Tags) {
  // The names of kinds are interned.
  return Tags.take_while([&](const CarriedTag &Tag) {
    return Tag.Kind.data() == Tags.front().Kind.data();
  });
}

PackedRecords::Run PackedRecords::takeRun(ArrayRef<CarriedTag> &Rest) {
  Run R = {RunOfNodes, ofFirstKind(Rest)};
  ArrayRef<MDOperand> Operands = Rest.front().Node->operands();
  if (Rest.front().Kind == ReasonKind && isa<MDTuple>(Rest.front().Node) &&
      !Operands.empty() && isa_and_nonnull<MDString>(Operands.front()) &&
      areNumbers(Operands.drop_front()))
    R = {WordWithNumbers, Rest.take_front()};
  else if (allHaveNumbers(R.Tags, 1))
    R.Type = RunOfNumbers;
  Rest = Rest.drop_front(R.Tags.size());

  ArrayRef<CarriedTag> Next = ofFirstKind(Rest);
  if (R.Type != RunOfNumbers || Next.empty() || !allHaveNumbers(Next, 2))
    return R;
  std::unordered_set<uint64_t> Own;
  for (const CarriedTag &Tag : R.Tags)
    Own.insert(numberAt(Tag, 0));
  if (Own.size() != R.Tags.size() || !all_of(Next, [&](auto &Pair) {
        return Own.count(numberAt(Pair, 0)) && isUInt<32>(numberAt(Pair, 1));
      }))
    return R;
  Rest = Rest.drop_front(Next.size());
  return {RunOfPairedNumbers, R.Tags, Next};
}

void PackedRecords::addForm(const Run &R, bool IsFirst) {
  uint32_t Kind = Table.addKind(R.Tags.front().Kind), Extra = 0;
  if (R.Type == RunOfPairedNumbers)
    Extra = Table.addKind(R.Pairs.front().Kind);
  else if (R.Type >= WordWithNumbers)
    Extra = Table.add(*cast<MDString>(R.Tags.front().Node->getOperand(0)));
  auto [Form, IsNew] = Forms.try_emplace({R.Type, Kind, Extra}, Forms.size());
  Heads.addUnsigned(IsFirst ? NewSet + 2 * Form->second : Form->second);
  if (IsNew)
    for (uint32_t Field : {uint32_t(R.Type), Kind, Extra})
      Heads.addUnsigned(Field);
}

void PackedRecords::addPartners(uint64_t Number, ArrayRef<uint64_t> Seconds) {
  if (Seconds.empty())
    return Pairs.addUnsigned(0);
  int64_t &Last = LastPaired.try_emplace(Number, -1).first->second;
  for (const uint64_t &Second : Seconds) {
    int64_t Step = Second - std::exchange(Last, Second);
    uint64_t Folded = Step < 0 ? -2 * Step - 1 : 2 * Step;
    Pairs.addUnsigned(1 + 2 * Folded + (&Second != &Seconds.back()));
  }
}

void PackedRecords::addPairs(const Run &R) {
  std::unordered_map<uint64_t, SmallVector<uint64_t, 2>> Paired;
  for (const CarriedTag &Pair : R.Pairs)
    Paired[numberAt(Pair, 0)].push_back(numberAt(Pair, 1));
  for (const CarriedTag &Tag : R.Tags)
    addPartners(numberAt(Tag, 0), Paired[numberAt(Tag, 0)]);
}

void PackedRecords::addRun(const Run &R) {
  if (R.Type == WordWithNumbers) {
    for (const MDOperand &Operand : R.Tags[0].Node->operands().drop_front())
      NumbersOfWords.addNumber(*numberIn(Operand));
    return;
  }
  for (const CarriedTag &Tag : R.Tags) {
    if (R.Type == RunOfNodes) {
      uint64_t Node = Table.add(*Tag.Node);
      Members.addStep(Node - std::exchange(LastNode, Node));
    } else {
      Members.addNumber(numberAt(Tag, 0));
    }
  }
  if (R.Type == RunOfPairedNumbers)
    addPairs(R);
}

unsigned PackedRecords::beginList(size_t NumRecords) {
  KnownSets.clear();
  EqualSets.clear();
  EqualSets.reserve(NumRecords);
  Keys.Reset();
  Heads.addUnsigned(NumRecords);
  return ++NumLists;
}

unsigned PackedRecords::KeyInfo::getHashValue(Key Words) {
  uint64_t Hash = 0;
  for (const void *Word : Words)
    Hash = mixHash(Hash, uintptr_t(Word));
  return Hash >> 32;
}

bool PackedRecords::isNew(TagSet Set, ArrayRef<CarriedTag> Tags) {
  const void **Begin = Keys.Allocate<const void *>(2 * Tags.size()),
             **End = Begin;
  for (const CarriedTag &Tag : Tags) {
    *End++ = Tag.Kind.data();
    *End++ = Tag.Node;
  }
  auto [Entry, IsNew] = EqualSets.try_emplace(Key(Begin, End), NumSets + 1);
  NumSets += IsNew;
  if (bagOf(Set).asGroup())
    KnownSets[Set.getStorage()] = Entry->second;
  if (!IsNew)
    Heads.addUnsigned(OldSet + 2 * (NumSets - Entry->second));
  return IsNew;
}

void PackedRecords::add(Head H, TagSet Set,
                        function_ref<void(CarriedTag)> See) {
  Heads.push_back(char(unsigned(H.Class) << SizeBits | H.Size));
  if (H.HasGap)
    Heads.addUnsigned(GapFirst);
  if ((H.Class & InstrClass::Return) != InstrClass::None)
    Heads.addUnsigned(AlsoReturn);
  if (unsigned Old =
          bagOf(Set).asGroup() ? KnownSets.lookup(Set.getStorage()) : 0)
    return Heads.addUnsigned(OldSet + 2 * (NumSets - Old));

  SmallVector<CarriedTag, 4> Tags = Set.tags();
  ArrayRef Rest(Tags);
  Run R = takeRun(Rest);
  // A reason is shorter than the way back to its last use.
  if (R.Type != WordWithNumbers && !isNew(Set, Tags))
    return;
  for_each(Tags, See);
  if (R.Type == WordWithNumbers && Rest.empty() &&
      Tags[0].Node->getNumOperands() == 1)
    return addForm({LoneWord, Tags}, /*IsFirst=*/true);
  for (bool IsFirst = true;; IsFirst = false, R = takeRun(Rest)) {
    addForm(R, IsFirst);
    size_t Count = R.Type == WordWithNumbers
                       ? R.Tags[0].Node->getNumOperands() - 1
                       : R.Tags.size();
    Heads.addUnsigned(2 * Count + !Rest.empty());
    addRun(R);
    if (Rest.empty())
      return;
  }
}

static void addPart(NumberBuffer &To, StringRef Part, Effort Level) {
  SmallVector<uint8_t, 0> Frame;
  if (Level != Uncompressed && !Part.empty() &&
      compression::zstd::isAvailable())
    compression::zstd::compress(arrayRefFromStringRef(Part), Frame, Level);
  StringRef Stored =
      Frame.empty() || Frame.size() >= Part.size() ? Part : toStringRef(Frame);
  To.addUnsigned(Part.size());
  To.addUnsigned(Stored.size());
  To.append(Stored);
}

std::string PackedRecords::finish(StringRef Values, bool HasClaims) {
  std::vector<uint64_t> Pages;
  for (const ItemList *Items : {&Members, &NumbersOfWords})
    Items->visit([&](bool IsNumber, uint64_t Value) {
      if (IsNumber && (Pages.empty() || Pages.back() != Value >> PageBits))
        Pages.push_back(Value >> PageBits);
    });
  sort(Pages);
  Pages.erase(unique(Pages), Pages.end());
  NumberBuffer PageSteps;
  uint64_t LastPage = 0;
  for (uint64_t Page : Pages)
    PageSteps.addUnsigned(Page - std::exchange(LastPage, Page));

  auto Encode = [&](const ItemList &Items) {
    NumberBuffer Steps;
    int64_t Last = 0;
    Items.visit([&](bool IsNumber, uint64_t Value) {
      if (IsNumber) {
        int64_t Rank = lower_bound(Pages, Value >> PageBits) - Pages.begin();
        int64_t Short =
            Rank << PageBits | (Value & maskTrailingOnes<uint64_t>(PageBits));
        Value = Short - std::exchange(Last, Short);
      }
      Steps.addSigned(Value);
    });
    return Steps;
  };

  NumberBuffer Body, Whole;
  Body.push_back(IsPacked);
  addPart(Body, Values, HasClaims ? Uncompressed : ForValues);
  for (const NumberBuffer &Stream :
       {PageSteps, Heads, Encode(Members), Pairs, Encode(NumbersOfWords)})
    addPart(Body, Stream, ForStreams);
  Whole.push_back(LatestVersion);
  Whole.addUnsigned(1 + PaddedNumberSize + Body.size(), PaddedNumberSize);
  return (Whole.str() + Body.str()).str();
}
