//===- TagPolicies.h - The words after a kind -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// This header is also compiled with stock LLVM's, so it needs no library.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_TAGPOLICIES_H
#define LLVM_IR_TAGPOLICIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {

struct TagPolicies {
  /// `all`: a merge keeps a tag only if every side had it.
  bool IsClaim = false;
  /// `inline`: a call's tag passes to the code that is inlined for it.
  bool CoversInlined = false;
  /// `value`: a tag is also on the code that moves its instruction's value.
  bool FollowsValue = false;
  /// `nomerge`: calls stay apart unless their tags of this kind are equal.
  bool KeepsCallsApart = false;

  static Expected<TagPolicies> parse(ArrayRef<StringRef> Words) {
    TagPolicies Parsed;
    for (StringRef Word : Words) {
      auto *Known = find_if(All, [&](auto &P) { return Word == P.first; });
      if (Known == std::end(All))
        return createStringError("'" + Word +
                                 "' is not a policy: those are 'all', "
                                 "'inline', 'value' and 'nomerge'");
      Parsed.*Known->second = true;
    }
    if (Parsed.IsClaim && (Parsed.CoversInlined || Parsed.FollowsValue))
      return createStringError(
          Twine("the policies 'all' and '") +
          (Parsed.CoversInlined ? "inline" : "value") +
          "' exclude each other: code that never had a claim would get one");
    return Parsed;
  }

  /// Reads `kind:word:word`.
  static Expected<std::pair<StringRef, TagPolicies>> parseKind(StringRef Text) {
    SmallVector<StringRef, 4> Words;
    Text.split(Words, ':');
    if (Words.front().empty())
      return createStringError("a kind needs a name");
    Expected<TagPolicies> Parsed = parse(ArrayRef(Words).drop_front());
    if (!Parsed)
      return Parsed.takeError();
    return std::pair(Words.front(), *Parsed);
  }

  SmallVector<StringRef, 4> words() const {
    SmallVector<StringRef, 4> Words;
    for (auto [Word, Member] : All)
      if (this->*Member)
        Words.push_back(Word);
    return Words;
  }

  unsigned bits() const {
    unsigned Bits = 0;
    for (auto [Word, Member] : reverse(All))
      Bits = 2 * Bits + this->*Member;
    return Bits;
  }

  void add(const TagPolicies &More) {
    for (auto [Word, Member] : All)
      this->*Member |= More.*Member;
  }

  /// Whether a kind with these needs no other entry to have \p Wanted.
  bool satisfies(const TagPolicies &Wanted) const {
    return IsClaim == Wanted.IsClaim && !(Wanted.bits() & ~bits());
  }

private:
  static constexpr std::pair<const char *, bool TagPolicies::*> All[] = {
      {"all", &TagPolicies::IsClaim},
      {"inline", &TagPolicies::CoversInlined},
      {"value", &TagPolicies::FollowsValue},
      {"nomerge", &TagPolicies::KeepsCallsApart}};
};

} // namespace llvm

#endif // LLVM_IR_TAGPOLICIES_H
