//===- TagRecords.h - The tag sections of an input --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads as much of docs/section-format.md as folding needs.
///
//===----------------------------------------------------------------------===//

#ifndef LLD_ELF_TAGRECORDS_H
#define LLD_ELF_TAGRECORDS_H

#include "lld/Common/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace lld::elf {

struct Ctx;
class InputSection;

/// A tag whose kind has the `all` policy.
struct Claim {
  /// Where its subject starts in the section, and which of those there it is.
  std::pair<uint64_t, uint64_t> Place;
  ArrayRef<uint8_t> Table;
  /// Empty for a shared set of claims, which equals no other.
  StringRef Kind;
  uint64_t Node;
  /// The number that names its kind, in the section of records.
  uint64_t KindStart, KindEnd;
  /// The offset of the empty string in its table.
  uint8_t VoidKind;

  bool hasSameValue(const Claim &Other) const;
};

bool holdsTagRecords(const InputSection &);

/// Nothing if the section is damaged, or of a format that is not known.
template <class ELFT>
std::optional<std::vector<Claim>> readClaims(Ctx &, InputSection &Records);

} // namespace lld::elf

#endif // LLD_ELF_TAGRECORDS_H
