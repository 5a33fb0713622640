//===- MarkerBuilder.cpp - Markers as AST ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MarkerBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace clang::throughline;

Expr *MarkerBuilder::callBuiltin(SourceLocation Loc, unsigned ID,
                                 QualType Result, ArrayRef<Expr *> Arguments) {
  ASTContext::GetBuiltinTypeError Error;
  QualType Type = Ctx.GetBuiltinType(ID, Error);
  auto *Builtin = FunctionDecl::Create(
      Ctx, Ctx.getTranslationUnitDecl(), Loc, Loc,
      &Ctx.Idents.get(Ctx.BuiltinInfo.getName(ID)), Type, nullptr, SC_Extern);
  Builtin->setImplicit();
  Builtin->addAttr(BuiltinAttr::CreateImplicit(Ctx, ID));
  Expr *Name = new (Ctx)
      DeclRefExpr(Ctx, Builtin, false, Ctx.BuiltinFnTy, VK_PRValue, Loc);
  Expr *Callee = ImplicitCastExpr::Create(Ctx, Ctx.getPointerType(Type),
                                          CK_BuiltinFnToFnPtr, Name, nullptr,
                                          VK_PRValue, {});
  return CallExpr::Create(Ctx, Callee, Arguments, Result, VK_PRValue, Loc, {});
}

Expr *MarkerBuilder::marker(SourceLocation Loc, StringRef Name, unsigned Number,
                            StringRef Arguments) {
  std::string Text = (Name + Arguments).str();
  Expr *Operands[] = {
      IntegerLiteral::Create(
          Ctx, llvm::APInt(Ctx.getIntWidth(Ctx.IntTy), Number), Ctx.IntTy, Loc),
      StringLiteral::Create(
          Ctx, Text, StringLiteralKind::Ordinary, false,
          Ctx.getStringLiteralArrayType(Ctx.CharTy, Text.size()), Loc)};
  Expr *Call =
      callBuiltin(Loc, Builtin::BI__builtin_annotation, Ctx.IntTy, Operands);
  if (!Ctx.getLangOpts().CPlusPlus)
    return Call;
  Expr *IsConstant =
      callBuiltin(Loc, Builtin::BI__builtin_is_constant_evaluated, Ctx.BoolTy);
  Expr *AsBool = ImplicitCastExpr::Create(Ctx, Ctx.BoolTy, CK_IntegralToBoolean,
                                          Call, nullptr, VK_PRValue, {});
  return BinaryOperator::Create(Ctx, IsConstant, AsBool, BO_LOr, Ctx.BoolTy,
                                VK_PRValue, OK_Ordinary, Loc, {});
}

Stmt *MarkerBuilder::alwaysTaken(Expr *Condition, Stmt *Then) {
  SourceLocation Loc = Condition->getBeginLoc(), End = Then->getEndLoc();
  Expr *Else = callBuiltin(End, Builtin::BI__builtin_unreachable, Ctx.VoidTy);
  return IfStmt::Create(Ctx, Loc, IfStatementKind::Ordinary, nullptr, nullptr,
                        Condition, Loc, Loc, Then, End, Else);
}

Stmt *MarkerBuilder::single(ArrayRef<Stmt *> Statements, SourceRange Range) {
  if (Statements.size() == 1)
    return Statements.front();
  return CompoundStmt::Create(Ctx, Statements, {}, Range.getBegin(),
                              Range.getEnd());
}
