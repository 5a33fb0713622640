//===- TagRecords.cpp - The tag sections of an input ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagRecords.h"
#include "Config.h"
#include "InputFiles.h"
#include "InputSection.h"
#include "Symbols.h"
#include "Target.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Core/SectionFormat.h"

using namespace llvm;
using namespace llvm::object;
using namespace lld;
using namespace lld::elf;

namespace encoding = llvm::carry::encoding;

namespace {

/// After a read past the end, all reads give 0.
struct TagCursor {
  DataExtractor Data;
  DataExtractor::Cursor At;

  TagCursor(ArrayRef<uint8_t> Bytes, uint64_t Offset, bool IsLittle = true)
      : Data(carry::versions::extractorOf<DataExtractor>(toStringRef(Bytes),
                                                         IsLittle)),
        At(Offset) {}
  ~TagCursor() { consumeError(At.takeError()); }

  bool isValid() { return bool(At); }
  uint64_t number() { return Data.getULEB128(At); }
  StringRef string() { return Data.getBytes(At, number()); }
};

struct TagTarget {
  SectionBase *Section;
  uint64_t Offset;
};

template <class ELFT> class ClaimReader {
  Ctx &Link;
  InputSection &Records;
  TagCursor In;
  /// RISC-V and LoongArch give a distance as two relocations.
  DenseMap<uint64_t, SmallVector<TagTarget, 2>> Targets;

  /// What may start at one place.
  enum : uint64_t { NoCode, Instruction, Whole, OutermostLoop };
  ArrayRef<uint8_t> Table;
  uint8_t VoidKind = 0;
  uint64_t FirstClaim = 0, ClaimBytes = 0, Node = 0;

  template <class Relocations> void addTargets(const Relocations &All) {
    for (const auto &R : All) {
      auto *To = dyn_cast<Defined>(&Records.file->getRelocTargetSym(R));
      if (!To || R.r_offset >= Records.size)
        continue;
      int64_t Addend = getAddend<ELFT>(R);
      if (!R.HasAddend &&
          R.r_offset + sizeof(typename ELFT::uint) <= Records.size)
        Addend = Link.target->getImplicitAddend(Records.content().data() +
                                                    R.r_offset,
                                                R.getType(Link.arg.isMips64EL));
      Targets[R.r_offset].push_back({To->section, To->value + Addend});
    }
  }

  uint64_t distanceAt(uint64_t Offset, uint64_t Stored) const {
    auto Pair = Targets.lookup(Offset);
    return Pair.size() == 2 ? Pair[0].Offset - Pair[1].Offset : Stored;
  }

  uint64_t distance() {
    uint64_t Offset = In.At.tell();
    return distanceAt(Offset, In.number());
  }

  TagTarget address() {
    auto Found = Targets.lookup(In.At.tell());
    In.Data.skip(In.At, sizeof(typename ELFT::uint));
    return Found.empty() ? TagTarget{nullptr, 0} : Found.front();
  }

  /// Returns false if it names no claims.
  bool openTable(ArrayRef<uint8_t> Bytes) {
    TagCursor Outer(Bytes, 1);
    Outer.number();
    if (Bytes.front() != 1 &&
        Outer.Data.getU8(Outer.At) == encoding::IsPacked) {
      // Values are compressed only if none is a claim.
      uint64_t Size = Outer.number();
      if (Outer.number() != Size)
        return false;
      Bytes = arrayRefFromStringRef(Outer.Data.getBytes(Outer.At, Size));
    }
    Table = Bytes;
    TagCursor Head(Table, 1);
    Head.number();
    VoidKind = Head.At.tell();
    // A table that does not start so does not say which kinds are claims.
    if (Head.Data.getU16(Head.At) != 0)
      return false;
    ClaimBytes = Head.number();
    FirstClaim = Head.At.tell();
    return ClaimBytes;
  }

  void readTags(uint64_t Count, uint64_t Start, uint64_t Subject) {
    for (; Count && In.isValid(); --Count) {
      uint64_t KindStart = In.At.tell(), Kind = In.number();
      uint64_t KindEnd = In.At.tell();
      Node += In.Data.getSLEB128(In.At);
      if (Subject != NoCode &&
          (Kind == encoding::SetOfClaims || Kind - FirstClaim < ClaimBytes))
        Claims.push_back({{Start, Subject},
                          Table,
                          Kind == encoding::SetOfClaims
                              ? ""
                              : TagCursor(Table, Kind).string(),
                          Node,
                          KindStart,
                          KindEnd,
                          VoidKind});
    }
  }

  void readLoops(uint64_t Start) {
    uint64_t LastLoopStart = 0, Depth = 0;
    for (uint64_t Count = In.number(); Count && In.isValid(); --Count) {
      In.Data.getSLEB128(In.At); // Its number.
      uint64_t Parent = In.number(), Bits = In.number();
      Start += distance();
      for (uint64_t I = 1; I < 2 * (Bits >> encoding::RangesShift) +
                                   (Bits & encoding::HeaderIsLater) &&
                           In.isValid();
           ++I)
        In.number();
      Depth = Parent && Start == LastLoopStart ? Depth + 1 : 0;
      LastLoopStart = Start;
      if (Bits & encoding::LoopHasTags) {
        In.number(); // What made it.
        readTags(In.number(), Start, OutermostLoop + Depth);
      }
    }
  }

  bool readChunk(uint8_t Version, uint64_t End) {
    TagTarget Code = address(), Values = address();
    auto *Section = dyn_cast_or_null<InputSection>(Values.Section);
    if (!Section || Values.Offset >= Section->size)
      return false;
    if (!openTable(Section->contentMaybeDecompress().slice(Values.Offset)))
      return true;

    In.number(); // The function's names.
    uint64_t At = Code.Offset + (Version == 1 ? 0 : distance());
    distance();
    Node = 0;
    if (Version != 1) {
      uint64_t Subject = In.number();
      if (Subject)
        readTags(In.number(), At, Whole);
      if (Subject > encoding::TaggedFunction)
        return In.At.tell() <= End;
      readLoops(At);
      // Packed records have no claims.
      for (uint64_t I = In.number() ? In.number() : 0; I && In.isValid(); --I)
        In.number();
    }
    while (In.isValid() && In.At.tell() < End) {
      uint64_t Bits = In.number();
      uint64_t Start = At + (Bits & encoding::HasGapBit ? distance() : 0);
      At = Start + distance();
      readTags((Bits >> encoding::CountShift) + 1, Start,
               At == Start ? NoCode : Instruction);
    }
    return In.At.tell() == End;
  }

public:
  std::vector<Claim> Claims;

  ClaimReader(Ctx &Link, InputSection &Records)
      : Link(Link), Records(Records),
        In(Records.contentMaybeDecompress(), 0, Link.arg.isLE) {
    auto All = Records.relsOrRelas<ELFT>(/*supportsCrel=*/false);
    addTargets(All.rels);
    addTargets(All.relas);
  }

  bool read() {
    while (In.isValid() && !In.Data.eof(In.At)) {
      uint8_t Version = In.Data.getU8(In.At);
      uint64_t Field = In.At.tell();
      uint64_t Size = distanceAt(Field, In.Data.getU32(In.At));
      uint64_t End = In.At.tell() + Size;
      if (Version < 1 || Version > encoding::LatestVersion ||
          !readChunk(Version, End))
        return false;
      In.Data.skip(In.At, End - In.At.tell());
    }
    return In.isValid();
  }
};

} // namespace

bool Claim::hasSameValue(const Claim &Other) const {
  if (Kind.empty() || Kind != Other.Kind)
    return false;
  // Nodes may enclose themselves, so each pair is compared once.
  DenseSet<std::pair<uint64_t, uint64_t>> Seen;
  SmallVector<std::pair<uint64_t, uint64_t>> Pending = {{Node, Other.Node}};
  while (!Pending.empty()) {
    auto [Mine, Theirs] = Pending.pop_back_val();
    if (Mine >= Table.size() || Theirs >= Other.Table.size())
      return false;
    if (!Seen.insert({Mine, Theirs}).second)
      continue;
    TagCursor A(Table, Mine), B(Other.Table, Theirs);
    uint64_t Count = A.number();
    bool IsSame = Count == B.number();
    for (; IsSame && Count; --Count) {
      uint8_t Type = A.Data.getU8(A.At);
      IsSame = Type == B.Data.getU8(B.At) && A.isValid() && B.isValid();
      if (Type == encoding::NodeOperand)
        Pending.push_back({A.number(), B.number()});
      else if (Type == encoding::IntegerOperand)
        IsSame &= A.Data.getSLEB128(A.At) == B.Data.getSLEB128(B.At);
      else if (Type == encoding::RealOperand)
        IsSame &= A.number() == B.number();
      else if (Type != encoding::NullOperand)
        IsSame &= TagCursor(Table, A.number()).string() ==
                  TagCursor(Other.Table, B.number()).string();
    }
    if (!IsSame)
      return false;
  }
  return true;
}

bool elf::holdsTagRecords(const InputSection &Section) {
  return is_contained({".llvm_tags", "llvm_tags_code", "llvm_tags"},
                      Section.name);
}

template <class ELFT>
std::optional<std::vector<Claim>> elf::readClaims(Ctx &Link,
                                                  InputSection &Records) {
  ClaimReader<ELFT> Reader(Link, Records);
  if (!Reader.read())
    return std::nullopt;
  return std::move(Reader.Claims);
}

template std::optional<std::vector<Claim>>
elf::readClaims<ELF32LE>(Ctx &, InputSection &);
template std::optional<std::vector<Claim>>
elf::readClaims<ELF32BE>(Ctx &, InputSection &);
template std::optional<std::vector<Claim>>
elf::readClaims<ELF64LE>(Ctx &, InputSection &);
template std::optional<std::vector<Claim>>
elf::readClaims<ELF64BE>(Ctx &, InputSection &);
