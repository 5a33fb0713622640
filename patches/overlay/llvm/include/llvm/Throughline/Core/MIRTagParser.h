//===- MIRTagParser.h - Parsing tags in MIR ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_MIRTAGPARSER_H
#define LLVM_THROUGHLINE_CORE_MIRTAGPARSER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/TagSet.h"
#include <functional>

namespace llvm {

class MachineFunction;
class MachineInstr;
class Metadata;
struct MIToken;
struct PerFunctionMIParsingState;
class Twine;

namespace carry {

/// Reads from the MIR parser's own token and text. As there, true is an error.
class MIRTagParser {
public:
  using ErrorHandler = std::function<void(StringRef::iterator, const Twine &)>;

  MIRTagParser(PerFunctionMIParsingState &PFS, MIToken &Token, StringRef &Rest,
               ErrorHandler Report)
      : PFS(PFS), Token(Token), Rest(Rest), Report(std::move(Report)) {}

  bool isAtTags() const;

  /// Parses `tags(...)`, if that comes next.
  bool parseTags(SmallVectorImpl<CarriedTag> &Tags);

  /// The parser asserts that nothing is left of an instruction.
  bool expectEnd();

  /// Parses `null` or a typed constant, as an operand of a machine-made node.
  bool parseValue(Metadata *&MD);

private:
  PerFunctionMIParsingState &PFS;
  MIToken &Token;
  /// The text after the token.
  StringRef &Rest;
  ErrorHandler Report;

  void lex();
  bool error(const Twine &Message);
  bool parseTag(CarriedTag &Tag);
  bool parseNode(MDNode *&Node);
};

/// Gives a parsed instruction its tags.
void parsed(MachineFunction &MF, MachineInstr &MI, ArrayRef<CarriedTag> Tags);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_MIRTAGPARSER_H
