//===- MIParserTags.inc - Parsing tags in MIR -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Members of MIParser, a class that only MIParser.cpp can see.
///
//===----------------------------------------------------------------------===//

/// `tags` is no keyword, so that it stays free as a name in existing MIR.
bool MIParser::isAtTags() const {
  return Token.is(MIToken::Identifier) && Token.stringValue() == "tags" &&
         CurrentSource.ltrim(' ').starts_with("(");
}

bool MIParser::parseTag(CarriedTag &Tag) {
  std::string Kind;
  if (Token.isNot(MIToken::StringConstant) || Token.stringValue().empty())
    return error("expected a tag's kind, as a quoted name");
  if (parseStringConstant(Kind))
    return true;
  Tag.Kind = MDString::get(MF.getFunction().getContext(), Kind)->getString();
  if (Token.isNot(MIToken::exclaim))
    return error("expected a metadata node after the tag's kind");

  // IR passes on later functions may have taken the number of a machine node
  // after this function was printed.
  unsigned ID;
  StringRef Rest = CurrentSource;
  if (!Rest.consumeInteger(10, ID) && PFS.MachineMetadataNodes.count(ID)) {
    Tag.Node = PFS.MachineMetadataNodes[ID].get();
    CurrentSource = Rest;
    lex();
    return false;
  }
  return parseMDNode(Tag.Node);
}

bool MIParser::parseTags(SmallVectorImpl<CarriedTag> &Tags) {
  lex();
  if (expectAndConsume(MIToken::lparen))
    return true;
  if (Token.isNot(MIToken::rparen))
    do {
      if (parseTag(Tags.emplace_back()))
        return true;
    } while (consumeIfPresent(MIToken::comma));
  if (expectAndConsume(MIToken::rparen))
    return true;
  if (Token.isNewlineOrEOF() || Token.is(MIToken::coloncolon) ||
      Token.is(MIToken::lbrace) || consumeIfPresent(MIToken::comma))
    return false;
  return error("expected ',' after the tags");
}

/// Parses `null` or a typed constant, as an operand of a machine-made node.
bool MIParser::parseValueAsMetadata(Metadata *&MD) {
  StringRef Rest(Token.location(), Source.end() - Token.location());
  size_t End = 0;
  bool IsQuoted = false;
  for (unsigned Depth = 0; End != Rest.size(); ++End) {
    char C = Rest[End];
    IsQuoted ^= C == '"';
    if (IsQuoted)
      continue;
    if (Depth == 0 && (C == ',' || C == '}'))
      break;
    Depth += StringRef("([{<").contains(C) - StringRef(")]}>").contains(C);
  }
  // A copy, since the IR parser needs a terminated string.
  std::string Text = Rest.take_front(End).trim().str();
  MD = nullptr;
  if (Text != "null") {
    SMDiagnostic Diagnostic;
    Constant *C = parseConstantValue(
        Text, Diagnostic, *MF.getFunction().getParent(), &PFS.IRSlots);
    if (!C)
      return error("expected '!' here");
    MD = ConstantAsMetadata::get(C);
  }
  CurrentSource = Rest.drop_front(End);
  lex();
  return false;
}
