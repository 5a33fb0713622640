//===- MIRTagParser.cpp - Parsing tags in MIR -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/MIRTagParser.h"
#include "MILexer.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::carry;

void MIRTagParser::lex() { Rest = lexMIToken(Rest, Token, Report); }

bool MIRTagParser::error(const Twine &Message) {
  Report(Token.location(), Message);
  return true;
}

// `tags` is no keyword, so that it stays free as a name in existing MIR.
bool MIRTagParser::isAtTags() const {
  return Token.is(MIToken::Identifier) && Token.stringValue() == "tags" &&
         Rest.ltrim(' ').starts_with("(");
}

bool MIRTagParser::parseNode(MDNode *&Node) {
  if (Token.isNot(MIToken::exclaim))
    return error("expected a metadata node after the tag's kind");
  StringRef::iterator Start = Token.location();
  lex();
  unsigned ID;
  if (Token.isNot(MIToken::IntegerLiteral) ||
      Token.range().getAsInteger(10, ID))
    return error("expected metadata id after '!'");

  // Machine nodes first: IR passes on later functions may have taken the
  // number of one after this function was printed.
  if (PFS.MachineMetadataNodes.count(ID)) {
    Node = PFS.MachineMetadataNodes[ID].get();
  } else if (PFS.IRSlots.MetadataNodes.count(ID)) {
    Node = PFS.IRSlots.MetadataNodes.at(ID).get();
  } else {
    Report(Start, "use of undefined metadata '!" + Twine(ID) + "'");
    return true;
  }
  lex();
  return false;
}

bool MIRTagParser::parseTag(CarriedTag &Tag) {
  if (Token.isNot(MIToken::StringConstant) || Token.stringValue().empty())
    return error("expected a tag's kind, as a quoted name");
  LLVMContext &Ctx = PFS.MF.getFunction().getContext();
  Tag.Kind = MDString::get(Ctx, Token.stringValue())->getString();
  lex();
  return parseNode(Tag.Node);
}

bool MIRTagParser::parseTags(SmallVectorImpl<CarriedTag> &Tags) {
  auto Consume = [&](MIToken::TokenKind Kind) {
    bool IsThere = Token.is(Kind);
    if (IsThere)
      lex();
    return IsThere;
  };
  if (!isAtTags())
    return false;
  lex();
  Consume(MIToken::lparen);
  if (Token.isNot(MIToken::rparen))
    do {
      if (parseTag(Tags.emplace_back()))
        return true;
    } while (Consume(MIToken::comma));
  if (!Consume(MIToken::rparen))
    return error("expected ')'");
  if (Token.isNewlineOrEOF() || Token.is(MIToken::coloncolon) ||
      Token.is(MIToken::lbrace) || Consume(MIToken::comma))
    return false;
  return error("expected ',' after the tags");
}

bool MIRTagParser::expectEnd() {
  if (Token.isNewlineOrEOF() || Token.is(MIToken::lbrace))
    return false;
  if (Token.is(MIToken::comma))
    lex();
  if (isAtTags())
    return error("an instruction has one list of tags, after its operands");
  return error("expected the end of the instruction, not '" + Token.range() +
               "'");
}

bool MIRTagParser::parseValue(Metadata *&MD) {
  StringRef Text(Token.location(), Rest.end() - Token.location());
  size_t End = 0;
  bool IsQuoted = false;
  for (unsigned Depth = 0; End != Text.size(); ++End) {
    char C = Text[End];
    IsQuoted ^= C == '"';
    if (IsQuoted)
      continue;
    if (Depth == 0 && (C == ',' || C == '}'))
      break;
    Depth += StringRef("([{<").contains(C) - StringRef(")]}>").contains(C);
  }
  // A copy, since the IR parser needs a terminated string.
  std::string Value = Text.take_front(End).trim().str();
  MD = nullptr;
  if (Value != "null") {
    SMDiagnostic Diagnostic;
    Constant *C = parseConstantValue(
        Value, Diagnostic, *PFS.MF.getFunction().getParent(), &PFS.IRSlots);
    if (!C)
      return error("expected '!' here");
    MD = ConstantAsMetadata::get(C);
  }
  Rest = Text.drop_front(End);
  lex();
  return false;
}
