//===- Pragma.h - The throughline pragma ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_THROUGHLINE_PRAGMA_PRAGMA_H
#define LLVM_TOOLS_THROUGHLINE_PRAGMA_PRAGMA_H

#include "clang/Basic/Diagnostic.h"
#include "clang/Lex/Pragma.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace clang::throughline {

struct Pragma {
  SourceLocation Loc;
  bool IsIfConvert = false;
  /// What stands between the parentheses of `tag`.
  std::string Arguments;
  /// It was given its statement, or an error.
  bool IsSettled = false;
};

/// Reads the pragmas of a translation unit, and knows the token after each.
class PragmaReader : public PragmaHandler {
public:
  explicit PragmaReader(DiagnosticsEngine &Diags)
      : PragmaHandler("throughline"), Diags(Diags) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &Name) override;

  bool empty() const { return Pragmas.empty(); }
  SmallVector<Pragma *, 1> getPragmasBefore(SourceLocation Loc) const {
    return ByNextToken.lookup(Loc);
  }

  /// Those before the `[[` that the attribute at \p Loc is the first in.
  SmallVector<Pragma *, 1> getPragmasBeforeAttribute(SourceLocation Loc) const {
    return ByAttribute.lookup(Loc);
  }

  /// Reports an error at the pragma, once for all instantiations.
  void reject(Pragma &P, StringRef Message);
  void rejectUnsettled();

private:
  void report(SourceLocation Loc, StringRef Message);
  std::optional<std::string> readTagArguments(Preprocessor &PP, Token &Tok);
  void startWatching(Preprocessor &PP);
  void watch(const Token &Tok);

  DiagnosticsEngine &Diags;
  unsigned OwnErrors = 0;
  std::deque<Pragma> Pragmas;
  SmallVector<Pragma *, 1> AwaitingToken;
  llvm::DenseMap<SourceLocation, SmallVector<Pragma *, 1>> ByNextToken;
  SmallVector<Pragma *, 1> AwaitingAttribute;
  llvm::DenseMap<SourceLocation, SmallVector<Pragma *, 1>> ByAttribute;
  llvm::DenseSet<Pragma *> Rejected;
};

} // namespace clang::throughline

#endif // LLVM_TOOLS_THROUGHLINE_PRAGMA_PRAGMA_H
