//===- BodyRewriter.h - Pragmas to markers ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREWRITER_H
#define LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREWRITER_H

#include "MarkerBuilder.h"
#include "Pragma.h"
#include "llvm/ADT/SetVector.h"

namespace clang::throughline {

/// Puts markers around each statement that has a pragma before it.
class BodyRewriter {
public:
  BodyRewriter(ASTContext &Ctx, PragmaReader &Reader)
      : Ctx(Ctx), Reader(Reader), Build(Ctx) {}

  /// The pragmas of a template are only checked: each instantiation is
  /// rewritten for itself.
  void rewrite(FunctionDecl &F);

private:
  using Statements = SmallVector<Stmt *, 4>;
  using Pragmas = llvm::SmallSetVector<Pragma *, 2>;

  Stmt *rewriteChildren(Stmt *S);
  Stmt *rewriteBlock(CompoundStmt *Block);
  Statements rewriteStatement(Stmt *S);
  Statements rewriteUnlabelled(Stmt *S, ArrayRef<Pragma *> Before);
  bool accept(Pragma &P, Stmt *S, bool IsValue);
  Statements markLoop(Stmt *S, ArrayRef<Pragma *> Before);
  Statements markStatement(Stmt *S, ArrayRef<Pragma *> Before);
  void markHandlers(Stmt *S, ArrayRef<Pragma *> Before);

  ASTContext &Ctx;
  PragmaReader &Reader;
  MarkerBuilder Build;
  bool IsTemplate = false;
  unsigned LastNumber = 0;
  llvm::DenseSet<const Stmt *> ValuesOfBlocks;
};

} // namespace clang::throughline

#endif // LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREWRITER_H
