//===- BodyRewriter.h - Pragmas to markers ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREWRITER_H
#define LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREWRITER_H

#include "BodyReader.h"
#include "MarkerBuilder.h"

namespace clang::throughline {

/// Puts markers around each statement that has a pragma before it.
class BodyRewriter : public BodyReader {
public:
  BodyRewriter(ASTContext &Ctx, PragmaReader &Reader)
      : BodyReader(Ctx, Reader), Build(Ctx) {}

  /// The pragmas of a template are only checked: each instantiation is
  /// rewritten for itself.
  void read(FunctionDecl &F) override;

private:
  using Statements = SmallVector<Stmt *, 4>;

  Stmt *rewriteChildren(Stmt *S);
  Stmt *rewriteBlock(CompoundStmt *Block);
  Statements rewriteStatement(Stmt *S);
  Statements rewriteUnlabelled(Stmt *S, ArrayRef<Pragma *> Before);
  bool needsOwnClang(Pragma &P, Stmt *S);
  Statements markLoop(Stmt *S, ArrayRef<Pragma *> Before);
  Statements markStatement(Stmt *S, ArrayRef<Pragma *> Before);
  void markHandlers(Stmt *S, ArrayRef<Pragma *> Before);

  MarkerBuilder Build;
  bool IsTemplate = false;
  unsigned LastNumber = 0;
};

} // namespace clang::throughline

#endif // LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREWRITER_H
