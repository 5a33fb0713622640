//===- MarkerSyntax.h - Markers in source -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What throughline.h and the pragma leave in a function for the optimizer to
/// lower. A marker is `__builtin_annotation(Number, "NAME ARGUMENTS")`.
///
/// This header is also compiled with stock LLVM's, so it needs no library.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_MARKERSYNTAX_H
#define LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_MARKERSYNTAX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/TagPolicies.h"
#include "llvm/Support/Error.h"
#include <string>
#include <variant>

namespace llvm::carry {

namespace marker {

/// `Begin TAG; STATEMENT; End;` with one number. Clang drops `End` if it cannot
/// be reached, so this form is for a statement that jumps nowhere.
inline constexpr StringLiteral Begin = "throughline.begin";
inline constexpr StringLiteral End = "throughline.end";

/// `if (Enter TAG) { STATEMENT; Leave; } else __builtin_unreachable();` Clang
/// lays out the `else` block after the statement's, however that ends.
inline constexpr StringLiteral Enter = "throughline.enter";
inline constexpr StringLiteral Leave = "throughline.leave";

/// `Loop TAG;` or `IfConvert;` stands before a loop. If its number is not 0,
/// the loop's body starts with a `Body` of that number.
inline constexpr StringLiteral Loop = "throughline.loop";
inline constexpr StringLiteral IfConvert = "throughline.if_convert";
inline constexpr StringLiteral Body = "throughline.body";

/// `__attribute__((annotate("NAME TAG")))` on a function or a global.
inline constexpr StringLiteral Global = "throughline.global";
} // namespace marker

/// A tag as it is written: `"kind[:policy...]"`, then string and integer
/// literals.
struct SourceTag {
  std::string Kind;
  TagPolicies Policies;
  SmallVector<std::variant<std::string, int64_t>, 2> Values;
};

class SourceTagParser {
public:
  explicit SourceTagParser(StringRef Text) : Rest(Text.trim()) {}

  Expected<SourceTag> parse() {
    SourceTag Tag;
    if (!Rest.starts_with("\""))
      return expected("the tag's kind, as a string literal");
    Expected<std::string> First = parseStrings();
    if (!First)
      return First.takeError();
    auto Kind = TagPolicies::parseKind(*First);
    if (!Kind)
      return Kind.takeError();
    std::tie(Tag.Kind, Tag.Policies) = *Kind;

    while (consume(","))
      if (Error E = Rest.starts_with("\"") ? append(Tag, parseStrings())
                                           : append(Tag, parseInteger()))
        return std::move(E);
    if (!Rest.empty())
      return expected("','");
    return Tag;
  }

private:
  template <typename T> static Error append(SourceTag &Tag, Expected<T> Value) {
    if (Value)
      Tag.Values.push_back(std::move(*Value));
    return Value.takeError();
  }

  Error expected(const Twine &What) const {
    return createStringError("expected " + What +
                             (Rest.empty() ? "" : " at '" + Rest.str() + "'"));
  }

  bool consume(StringRef Token) {
    bool Found = Rest.consume_front(Token);
    Rest = Rest.ltrim();
    return Found;
  }

  Expected<int64_t> parseInteger() {
    bool IsNegative = consume("-");
    StringRef Literal =
        Rest.take_while([](char C) { return isAlnum(C) || C == '\''; });
    std::string Digits = Literal.rtrim("uUlL").str();
    llvm::erase(Digits, '\'');
    uint64_t Magnitude;
    if (StringRef(Digits).getAsInteger(0, Magnitude) ||
        (IsNegative && Magnitude > uint64_t(1) << 63))
      return expected("a string literal or a 64-bit integer literal");
    consume(Literal);
    return int64_t(IsNegative ? -Magnitude : Magnitude);
  }

  /// Adjacent literals are one string, as in C.
  Expected<std::string> parseStrings() {
    std::string Text;
    while (Rest.consume_front("\"")) {
      while (!Rest.empty() && Rest.front() != '"') {
        bool IsEscape = Rest.consume_front("\\");
        std::optional<char> C = IsEscape ? parseEscape() : take();
        if (!C)
          return expected("a simple, octal or hexadecimal escape");
        Text += *C;
      }
      if (!consume("\""))
        return expected("the end of the string");
    }
    return Text;
  }

  char take() {
    char C = Rest.front();
    Rest = Rest.drop_front();
    return C;
  }

  std::optional<char> parseEscape() {
    constexpr StringLiteral Names = "abfnrtv\\'\"?";
    constexpr StringLiteral Meanings = "\a\b\f\n\r\t\v\\'\"?";
    if (!Rest.empty() && Names.contains(Rest.front()))
      return Meanings[Names.find(take())];
    bool IsHex = Rest.consume_front("x");
    StringRef Digits = IsHex ? Rest.take_while(isHexDigit)
                             : Rest.take_front(3).take_while(
                                   [](char C) { return C >= '0' && C <= '7'; });
    uint8_t Code;
    if (Digits.getAsInteger(IsHex ? 16 : 8, Code))
      return std::nullopt;
    Rest = Rest.drop_front(Digits.size());
    return Code;
  }

  StringRef Rest;
};

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_MARKERSYNTAX_H
