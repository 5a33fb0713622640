//===- Pragma.cpp - The throughline pragma --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Throughline/Features/SourceMarkers/MarkerSyntax.h"

using namespace clang;
using namespace clang::throughline;

void PragmaReader::report(SourceLocation Loc, StringRef Message) {
  Diags.Report(Loc, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                          "#pragma throughline: %0"))
      << Message;
  ++OwnErrors;
}

void PragmaReader::reject(Pragma &P, StringRef Message) {
  P.IsSettled = true;
  if (Rejected.insert(&P).second)
    report(P.Loc, Message);
}

void PragmaReader::rejectUnsettled() {
  // Clang drops a statement that has an error, which is not the pragma's fault.
  if (Diags.getNumErrors() > OwnErrors)
    return;
  for (Pragma &P : Pragmas)
    if (!P.IsSettled)
      reject(P, P.IsIfConvert
                    ? "expected a loop after it"
                    : "expected a statement, a function or a global after it");
}

std::optional<std::string> PragmaReader::readTagArguments(Preprocessor &PP,
                                                          Token &Tok) {
  PP.Lex(Tok);
  if (Tok.isNot(tok::l_paren)) {
    report(Tok.getLocation(), "expected '(' after 'tag'");
    return std::nullopt;
  }
  SourceLocation Opening = Tok.getLocation();
  std::string Arguments;
  for (PP.Lex(Tok); !Tok.isOneOf(tok::r_paren, tok::eod); PP.Lex(Tok))
    Arguments += (Tok.is(tok::comma) ? "" : " ") + PP.getSpelling(Tok);
  if (Tok.isNot(tok::r_paren)) {
    report(Tok.getLocation(), "expected ')'");
    return std::nullopt;
  }
  if (llvm::Error E =
          llvm::carry::SourceTagParser(Arguments).parse().takeError()) {
    report(Opening, toString(std::move(E)));
    return std::nullopt;
  }
  return Arguments;
}

void PragmaReader::HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                                Token &) {
  Token Tok;
  PP.LexUnexpandedToken(Tok);
  StringRef Verb =
      Tok.is(tok::identifier) ? Tok.getIdentifierInfo()->getName() : "";
  Pragma P;
  P.Loc = Introducer.Loc;
  P.IsIfConvert = Verb == "if_convert";
  if (Verb == "tag") {
    std::optional<std::string> Arguments = readTagArguments(PP, Tok);
    if (!Arguments)
      return;
    P.Arguments = *Arguments;
  } else if (!P.IsIfConvert) {
    return report(Tok.getLocation(), "expected 'tag' or 'if_convert'");
  }
  PP.Lex(Tok);
  if (Tok.isNot(tok::eod))
    return report(Tok.getLocation(), "expected the end of the line");

  if (Pragmas.empty())
    startWatching(PP);
  AwaitingToken.push_back(&Pragmas.emplace_back(std::move(P)));
}

// A preprocessor has one watcher, which coverage may have set, and no way to
// ask for it. An explicit instantiation may name a private member.
using Watcher = llvm::unique_function<void(const Token &)>;
static Watcher &watcherOf(Preprocessor &PP);
template <Watcher Preprocessor::*Member> struct WatcherAccess {
  friend Watcher &watcherOf(Preprocessor &PP) { return PP.*Member; }
};
template struct WatcherAccess<&Preprocessor::OnToken>;

void PragmaReader::startWatching(Preprocessor &PP) {
  PP.setTokenWatcher([this, &PP, Earlier = std::move(watcherOf(PP)),
                      Count = PP.getTokenCount()](const Token &Next) mutable {
    if (Earlier)
      Earlier(Next);
    // For coverage, a watcher also gets the tokens of directives.
    if (std::exchange(Count, PP.getTokenCount()) != PP.getTokenCount())
      watch(Next);
  });
}

void PragmaReader::watch(const Token &Tok) {
  // An annotation is what is left of another pragma, such as `unroll`.
  // OpenMP's starts a statement.
  if (!AwaitingToken.empty() &&
      (!Tok.isAnnotation() || Tok.is(tok::annot_pragma_openmp))) {
    AwaitingAttribute = AwaitingToken;
    ByNextToken[Tok.getLocation()] = std::exchange(AwaitingToken, {});
  }
  if (!AwaitingAttribute.empty() && Tok.isNot(tok::l_square))
    ByAttribute[Tok.getLocation()] = std::exchange(AwaitingAttribute, {});
}
