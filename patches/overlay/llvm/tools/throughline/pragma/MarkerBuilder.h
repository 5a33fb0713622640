//===- MarkerBuilder.h - Markers as AST -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the markers of llvm/Support/SourceMarkers.h without Sema, which is in
/// the middle of other work when a function is handed over.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_THROUGHLINE_PRAGMA_MARKERBUILDER_H
#define LLVM_TOOLS_THROUGHLINE_PRAGMA_MARKERBUILDER_H

#include "clang/AST/ASTContext.h"

namespace clang::throughline {

class MarkerBuilder {
public:
  explicit MarkerBuilder(ASTContext &Ctx) : Ctx(Ctx) {}

  /// A marker that is true, and that constant evaluation passes over.
  Expr *marker(SourceLocation Loc, StringRef Name, unsigned Number,
               StringRef Arguments = "");

  /// `if (Condition) Then else __builtin_unreachable();`
  Stmt *alwaysTaken(Expr *Condition, Stmt *Then);

  /// The only statement, or a block of them all.
  Stmt *single(ArrayRef<Stmt *> Statements, SourceRange Range);

private:
  Expr *callBuiltin(SourceLocation Loc, unsigned ID, QualType Result,
                    ArrayRef<Expr *> Arguments = {});

  ASTContext &Ctx;
};

} // namespace clang::throughline

#endif // LLVM_TOOLS_THROUGHLINE_PRAGMA_MARKERBUILDER_H
