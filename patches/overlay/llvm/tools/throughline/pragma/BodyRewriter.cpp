//===- BodyRewriter.cpp - Pragmas to markers ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BodyRewriter.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Throughline/Features/SourceMarkers/MarkerSyntax.h"

using namespace clang;
using namespace clang::throughline;
namespace marker = llvm::carry::marker;

/// The place in \p Parent that holds \p Child.
static Stmt *&slotOf(Stmt *Parent, const Stmt *Child) {
  return *llvm::find(Parent->children(), Child);
}

static Stmt *&slotUnderAttributes(Stmt *&S) {
  return isa<AttributedStmt>(S) ? slotUnderAttributes(*S->child_begin()) : S;
}

static Stmt *withoutAttributes(Stmt *S) { return slotUnderAttributes(S); }

/// The statement after a label, or null if \p S is not labelled.
static Stmt *getLabelled(Stmt *S) {
  if (auto *Case = dyn_cast<SwitchCase>(S))
    return Case->getSubStmt();
  auto *Label = dyn_cast<LabelStmt>(S);
  return Label ? Label->getSubStmt() : nullptr;
}

/// Null if \p S is not a loop.
static Stmt *getLoopBody(Stmt *S) {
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
static bool isSubstatement(Stmt *Parent, Stmt *Child) {
  if (auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (auto *Switch = dyn_cast<SwitchStmt>(Parent))
    return Child == Switch->getBody();
  return Child == getLoopBody(Parent);
}

/// A marker in it would let C++ assume that `while (true);` ends.
static bool isEmpty(Stmt *S) {
  auto *Block = dyn_cast<CompoundStmt>(S);
  return isa<NullStmt>(S) || (Block && Block->body_empty());
}

static bool hasJump(Stmt *S) {
  if (auto *Asm = dyn_cast_or_null<GCCAsmStmt>(S))
    return Asm->isAsmGoto();
  return S && !isa<LambdaExpr>(S) &&
         (isa<ReturnStmt, CoreturnStmt, BreakStmt, ContinueStmt, GotoStmt,
              IndirectGotoStmt, CoroutineSuspendExpr>(S) ||
          llvm::any_of(S->children(), hasJump));
}

/// Markers with no branch keep the order of the landing pads. But after a
/// control statement, one would fill the empty block that clang returns from.
static bool endsInPlainCode(Stmt *S) {
  auto *Block = dyn_cast<CompoundStmt>(S);
  return isa<Expr, DeclStmt, AsmStmt>(S) ||
         (Block && !Block->body_empty() && endsInPlainCode(Block->body_back()));
}

void BodyRewriter::rewrite(FunctionDecl &F) {
  IsTemplate = F.isDependentContext();
  Stmt *Body = F.getBody();
  if (Stmt *New = rewriteChildren(Body); New != Body)
    F.setBody(New);
}

Stmt *BodyRewriter::rewriteChildren(Stmt *S) {
  if (auto *Block = dyn_cast<CompoundStmt>(S))
    return rewriteBlock(Block);
  if (auto *Value = dyn_cast<StmtExpr>(S);
      Value && !Value->getType()->isVoidType())
    ValuesOfBlocks.insert(Value->getSubStmt()->body_back());
  // A lambda's body is a function of its own.
  auto *Lambda = dyn_cast<LambdaExpr>(S);
  for (Stmt *&Child : S->children()) {
    if (!Child || (Lambda && Child == Lambda->getBody()))
      continue;
    Child = isSubstatement(S, Child)
                ? Build.single(rewriteStatement(Child), Child->getSourceRange())
                : rewriteChildren(Child);
  }
  return S;
}

Stmt *BodyRewriter::rewriteBlock(CompoundStmt *Block) {
  Statements Body;
  for (Stmt *S : Block->body())
    Body.append(rewriteStatement(S));
  if (llvm::equal(Body, Block->body()))
    return Block;
  return CompoundStmt::Create(Ctx, Body, Block->getStoredFPFeaturesOrDefault(),
                              Block->getLBracLoc(), Block->getRBracLoc());
}

BodyRewriter::Statements BodyRewriter::rewriteStatement(Stmt *S) {
  // Markers go after the labels, so that a jump to one passes them.
  Pragmas Before;
  Stmt **Slot = &S;
  while (true) {
    Stmt *Bare = withoutAttributes(*Slot);
    for (Stmt *Start : {*Slot, Bare})
      for (Pragma *P : Reader.getPragmasBefore(Start->getBeginLoc()))
        Before.insert(P);
    Stmt *Labelled = getLabelled(Bare);
    if (!Labelled)
      break;
    Slot = &slotOf(Bare, Labelled);
  }
  bool IsValue = ValuesOfBlocks.contains(S);
  Before.remove_if([&](Pragma *P) {
    return !accept(*P, withoutAttributes(*Slot), IsValue);
  });

  Statements Result = rewriteUnlabelled(*Slot, Before.getArrayRef());
  *Slot = Result.front();
  Result.front() = S;
  return Result;
}

BodyRewriter::Statements
BodyRewriter::rewriteUnlabelled(Stmt *S, ArrayRef<Pragma *> Before) {
  Stmt *Bare = withoutAttributes(S);
  Stmt *Rewritten = rewriteChildren(Bare);
  slotUnderAttributes(S) = Rewritten;
  if (Before.empty() || IsTemplate || isEmpty(Bare))
    return {S};
  if (getLoopBody(Bare))
    return markLoop(S, Before);
  if (Stmt::getLikelihood(S) == Stmt::LH_None)
    return markStatement(S, Before);
  // An `if` looks for [[likely]] only on its own branch.
  slotUnderAttributes(S) = Build.single(markStatement(Rewritten, Before),
                                        Rewritten->getSourceRange());
  return {S};
}

bool BodyRewriter::accept(Pragma &P, Stmt *S, bool IsValue) {
  P.IsSettled = true;
  const LangOptions &Language = Ctx.getLangOpts();
  if (P.IsIfConvert && !getLoopBody(S))
    Reader.reject(P, "expected a loop after it");
  else if (IsValue)
    Reader.reject(P, "cannot tag the value of a statement expression: tag the "
                     "statement around it");
  else if (IsTemplate &&
           (Language.CompilingPCH || Language.isCompilingModule()))
    Reader.reject(P, "cannot be in a precompiled template: use the macros of "
                     "throughline.h");
  else
    return true;
  return false;
}

BodyRewriter::Statements BodyRewriter::markLoop(Stmt *S,
                                                ArrayRef<Pragma *> Before) {
  Stmt *Loop = withoutAttributes(S);
  Stmt *&Body = slotUnderAttributes(slotOf(Loop, getLoopBody(Loop)));
  unsigned Number = isEmpty(Body) ? 0 : ++LastNumber;
  if (Number)
    Body = Build.single(
        {Build.marker(Body->getBeginLoc(), marker::Body, Number), Body},
        Body->getSourceRange());
  Statements Result;
  for (Pragma *P : Before)
    Result.push_back(
        Build.marker(P->Loc, P->IsIfConvert ? marker::IfConvert : marker::Loop,
                     Number, P->Arguments));
  Result.push_back(S);
  return Result;
}

BodyRewriter::Statements
BodyRewriter::markStatement(Stmt *S, ArrayRef<Pragma *> Before) {
  markHandlers(S, Before);
  SourceRange Range = S->getSourceRange();
  // A branch would end the scope of a declaration.
  bool IsFlat = isa<DeclStmt>(S) ||
                (endsInPlainCode(withoutAttributes(S)) && !hasJump(S));
  Statements Result = {S};
  for (Pragma *P : llvm::reverse(Before)) {
    unsigned Number = ++LastNumber;
    Expr *Opening = Build.marker(P->Loc, IsFlat ? marker::Begin : marker::Enter,
                                 Number, P->Arguments);
    Result.push_back(Build.marker(
        Range.getEnd(), IsFlat ? marker::End : marker::Leave, Number));
    if (IsFlat)
      Result.insert(Result.begin(), Opening);
    else
      Result = {Build.alwaysTaken(Opening, Build.single(Result, Range))};
  }
  return Result;
}

/// The lowering follows no unwind edge, so each handler gets its own markers.
void BodyRewriter::markHandlers(Stmt *S, ArrayRef<Pragma *> Before) {
  if (!S || isa<LambdaExpr>(S))
    return;
  auto *Catch = dyn_cast<CXXCatchStmt>(S);
  for (Stmt *&Child : S->children())
    if (Catch)
      Child =
          Build.single(markStatement(Child, Before), Child->getSourceRange());
    else
      markHandlers(Child, Before);
}
