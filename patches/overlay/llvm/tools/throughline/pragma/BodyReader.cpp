//===- BodyReader.cpp - Gives each pragma its statement -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BodyReader.h"
#include "Statements.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;
using namespace clang::throughline;

void BodyReader::notice(Stmt *S) {
  if (auto *Value = dyn_cast<StmtExpr>(S);
      Value && !Value->getType()->isVoidType())
    ValuesOfBlocks.insert(Value->getSubStmt()->body_back());
}

BodyReader::Pragmas BodyReader::takePragmas(Stmt **&Slot) {
  bool IsValue = ValuesOfBlocks.contains(*Slot);
  Pragmas Before;
  Stmt *Bare;
  while (true) {
    Bare = withoutAttributes(*Slot);
    for (Stmt *Start : {*Slot, Bare})
      Before.insert_range(Reader.getPragmasBefore(Start->getBeginLoc()));
    Stmt *Labelled = getLabelled(Bare);
    if (!Labelled)
      break;
    Slot = &slotOf(Bare, Labelled);
  }
  Before.remove_if([&](Pragma *P) {
    P->IsSettled = true;
    if (P->IsIfConvert && !getLoopBody(Bare) && !isa<OMPLoopDirective>(Bare))
      Reader.reject(*P, "expected a loop after it");
    else if (IsValue)
      Reader.reject(*P, "cannot tag the value of a statement expression: tag "
                        "the statement around it");
    else
      return false;
    return true;
  });
  return Before;
}
