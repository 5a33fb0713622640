//===- FoldedTags.cpp - Tags of identical code ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FoldedTags.h"
#include "Config.h"
#include "InputSection.h"
#include "TagRecords.h"
#include "llvm/Support/LEB128.h"
#include <map>

using namespace llvm;
using namespace llvm::object;
using namespace lld;
using namespace lld::elf;

namespace {
struct RecordsOfCopy {
  size_t Copy;
  InputSection *Section;
  std::vector<Claim> Claims;
};

/// One claim, and the copies that have it at one instruction.
struct ClaimTally {
  const Claim *First;
  size_t LastCopy;
  size_t Copies;
};
} // namespace

/// In place and at the same size, so that no relocation moves.
static void voidClaims(Ctx &Link, RecordsOfCopy &Records,
                       function_ref<bool(const Claim &)> Holds) {
  uint8_t *Bytes = nullptr;
  for (const Claim &C : Records.Claims) {
    if (Holds(C))
      continue;
    if (!Bytes) {
      Bytes = Link.bAlloc.Allocate<uint8_t>(Records.Section->size);
      copy(Records.Section->content(), Bytes);
      Records.Section->content_ = Bytes;
    }
    encodeULEB128(C.VoidKind, Bytes + C.KindStart, C.KindEnd - C.KindStart);
  }
}

static void settleClaims(Ctx &Link, MutableArrayRef<RecordsOfCopy> All,
                         size_t NumCopies) {
  std::map<decltype(Claim::Place), SmallVector<ClaimTally, 1>> Tallies;
  auto TallyOf = [&](const Claim &C) -> ClaimTally * {
    for (ClaimTally &Tally : Tallies[C.Place])
      if (Tally.First->hasSameValue(C))
        return &Tally;
    return nullptr;
  };
  // Only a claim of the first copy can be one that all have.
  for (const RecordsOfCopy &Records : All)
    for (const Claim &C : Records.Claims)
      if (ClaimTally *Tally = TallyOf(C))
        Tally->Copies +=
            std::exchange(Tally->LastCopy, Records.Copy) != Records.Copy;
      else if (Records.Copy == 0)
        Tallies[C.Place].push_back({&C, 0, 1});

  for (RecordsOfCopy &Records : All)
    voidClaims(Link, Records, [&](const Claim &C) {
      ClaimTally *Tally = TallyOf(C);
      return Tally && Tally->Copies == NumCopies;
    });
}

template <class ELFT>
void elf::foldTags(Ctx &Link, ArrayRef<InputSection *> Copies) {
  std::vector<RecordsOfCopy> All;
  for (auto [Copy, Code] : enumerate(Copies)) {
    TinyPtrVector<InputSection *> Others;
    for (InputSection *Section : Code->dependentSections) {
      if (!holdsTagRecords(*Section) || !Section->isLive()) {
        Others.push_back(Section);
        continue;
      }
      if (auto Claims = readClaims<ELFT>(Link, *Section))
        All.push_back({Copy, Section, std::move(*Claims)});
      else
        Err(Link) << Section
                  << ": cannot fold code whose tags are damaged, or of a newer "
                     "format";
      // They outlive their code. Their relocations lead to the copy that stays.
      if (Copy != 0)
        Section->flags &= ~uint64_t(ELF::SHF_LINK_ORDER);
    }
    if (Copy != 0)
      Code->dependentSections = std::move(Others);
  }
  settleClaims(Link, All, Copies.size());
}

template void elf::foldTags<ELF32LE>(Ctx &, ArrayRef<InputSection *>);
template void elf::foldTags<ELF32BE>(Ctx &, ArrayRef<InputSection *>);
template void elf::foldTags<ELF64LE>(Ctx &, ArrayRef<InputSection *>);
template void elf::foldTags<ELF64BE>(Ctx &, ArrayRef<InputSection *>);
