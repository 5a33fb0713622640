//===- BodyRewriter.cpp - Pragmas to markers ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BodyRewriter.h"
#include "Statements.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Throughline/Features/SourceMarkers/MarkerSyntax.h"

using namespace clang;
using namespace clang::throughline;
namespace marker = llvm::carry::marker;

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

std::unique_ptr<BodyReader> BodyReader::create(ASTContext &Ctx,
                                               PragmaReader &Reader) {
  return std::make_unique<BodyRewriter>(Ctx, Reader);
}

void BodyRewriter::read(FunctionDecl &F) {
  IsTemplate = F.isDependentContext();
  Stmt *Body = F.getBody();
  if (Stmt *New = rewriteChildren(Body); New != Body)
    F.setBody(New);
}

Stmt *BodyRewriter::rewriteChildren(Stmt *S) {
  if (auto *Block = dyn_cast<CompoundStmt>(S))
    return rewriteBlock(Block);
  notice(S);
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
  Stmt **Slot = &S;
  Pragmas Before = takePragmas(Slot);
  Before.remove_if([&](Pragma *P) { return needsOwnClang(*P, *Slot); });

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

bool BodyRewriter::needsOwnClang(Pragma &P, Stmt *S) {
  const LangOptions &Language = Ctx.getLangOpts();
  StringRef Where;
  if (isa<OMPExecutableDirective>(S))
    Where = "before an OpenMP directive";
  else if (IsTemplate &&
           (Language.CompilingPCH || Language.isCompilingModule()))
    Where = "in a precompiled template";
  else
    return false;
  Reader.reject(P, ("cannot be " + Where +
                    ": use the macros of throughline.h, or the toolchain "
                    "profile")
                       .str());
  return true;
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
