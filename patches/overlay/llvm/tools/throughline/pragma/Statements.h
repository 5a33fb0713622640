//===- Statements.h - The shapes of statements ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_THROUGHLINE_PRAGMA_STATEMENTS_H
#define LLVM_TOOLS_THROUGHLINE_PRAGMA_STATEMENTS_H

#include "clang/AST/StmtCXX.h"

namespace clang::throughline {

/// The place in \p Parent that holds \p Child.
inline Stmt *&slotOf(Stmt *Parent, const Stmt *Child) {
  return *llvm::find(Parent->children(), Child);
}

inline Stmt *&slotUnderAttributes(Stmt *&S) {
  return isa<AttributedStmt>(S) ? slotUnderAttributes(*S->child_begin()) : S;
}

inline Stmt *withoutAttributes(Stmt *S) { return slotUnderAttributes(S); }

/// The statement after a label, or null if \p S is not labelled.
inline Stmt *getLabelled(Stmt *S) {
  if (auto *Case = dyn_cast<SwitchCase>(S))
    return Case->getSubStmt();
  auto *Label = dyn_cast<LabelStmt>(S);
  return Label ? Label->getSubStmt() : nullptr;
}

/// Null if \p S is not a loop.
inline Stmt *getLoopBody(Stmt *S) {
  if (auto *For = dyn_cast<ForStmt>(S))
    return For->getBody();
  if (auto *While = dyn_cast<WhileStmt>(S))
    return While->getBody();
  if (auto *Do = dyn_cast<DoStmt>(S))
    return Do->getBody();
  auto *Range = dyn_cast<CXXForRangeStmt>(S);
  return Range ? Range->getBody() : nullptr;
}

/// Tells a statement from a condition, an init statement or an operand.
inline bool isSubstatement(Stmt *Parent, Stmt *Child) {
  if (auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (auto *Switch = dyn_cast<SwitchStmt>(Parent))
    return Child == Switch->getBody();
  return Child == getLoopBody(Parent);
}

} // namespace clang::throughline

#endif // LLVM_TOOLS_THROUGHLINE_PRAGMA_STATEMENTS_H
