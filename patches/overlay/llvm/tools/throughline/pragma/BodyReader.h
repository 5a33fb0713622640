//===- BodyReader.h - Gives each pragma its statement -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREADER_H
#define LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREADER_H

#include "Pragma.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"

namespace clang::throughline {

class BodyReader {
public:
  virtual ~BodyReader() = default;
  virtual void read(FunctionDecl &F) = 0;

  /// Stock clang's plugin has one kind, and our own clang another.
  static std::unique_ptr<BodyReader> create(ASTContext &, PragmaReader &);

protected:
  using Pragmas = llvm::SmallSetVector<Pragma *, 2>;

  BodyReader(ASTContext &Ctx, PragmaReader &Reader)
      : Ctx(Ctx), Reader(Reader) {}

  /// To be told of each statement and expression, before its children.
  void notice(Stmt *S);

  /// The pragmas before a statement or its labels that may stand there. \p Slot
  /// starts at the statement, and ends at the one after the labels.
  Pragmas takePragmas(Stmt **&Slot);

  ASTContext &Ctx;
  PragmaReader &Reader;

private:
  llvm::DenseSet<const Stmt *> ValuesOfBlocks;
};

} // namespace clang::throughline

#endif // LLVM_TOOLS_THROUGHLINE_PRAGMA_BODYREADER_H
