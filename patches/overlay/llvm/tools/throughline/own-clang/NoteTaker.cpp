//===- NoteTaker.cpp - Notes what the pragmas say -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Our own clang leaves the statements as they are: see clang/AST/TagPragmas.h.
///
//===----------------------------------------------------------------------===//

#include "../pragma/BodyReader.h"
#include "../pragma/Statements.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;
using namespace clang::throughline;

namespace {

class NoteTaker : public BodyReader {
public:
  NoteTaker(ASTContext &Ctx, PragmaReader &Reader) : BodyReader(Ctx, Reader) {}
  void read(FunctionDecl &F) override { readChildren(F.getBody()); }

private:
  void readChildren(Stmt *S);
  void readStatement(Stmt *S);
  void note(const Stmt *S, const Twine &Text);
  void noteWhatIsEmittedApart(Stmt *S, StringRef Text);

  /// The code for an OpenMP directive and its loops has only the innermost
  /// body in common with the source.
  llvm::DenseMap<const Stmt *, const Stmt *> OpenMPBodies;
};

} // namespace

static Stmt *withoutCaptures(Stmt *S) {
  if (auto *Captured = dyn_cast<CapturedStmt>(S))
    return withoutCaptures(Captured->getCapturedStmt());
  if (auto *Loop = dyn_cast<OMPCanonicalLoop>(S))
    return Loop->getLoopStmt();
  return S;
}

void NoteTaker::note(const Stmt *S, const Twine &Text) {
  SourceLocation Start = S->getBeginLoc();
  if (Ctx.ThroughlinePragmas.has(Start, Text.str()))
    return;
  TranslationUnitDecl *Unit = Ctx.getTranslationUnitDecl();
  auto *Note =
      PragmaCommentDecl::Create(Ctx, Unit, Start, PCK_User, Text.str());
  // A reduced interface would drop one of the global module fragment.
  Note->setModuleOwnershipKind(Decl::ModuleOwnershipKind::Unowned);
  Unit->addDecl(Note);
  Ctx.ThroughlinePragmas.add(Start, Note->getArg());
}

void NoteTaker::readChildren(Stmt *S) {
  notice(S);
  if (auto *Block = dyn_cast<BlockExpr>(S))
    return readChildren(Block->getBody());
  // A lambda's body is a function of its own.
  auto *Lambda = dyn_cast<LambdaExpr>(S);
  for (Stmt *Child : S->children()) {
    if (!Child || (Lambda && Child == Lambda->getBody()))
      continue;
    if (isa<CompoundStmt, OMPExecutableDirective>(S) ||
        isSubstatement(S, Child))
      readStatement(withoutCaptures(Child));
    else
      readChildren(Child);
  }
}

void NoteTaker::readStatement(Stmt *S) {
  Stmt **Slot = &S;
  Pragmas Before = takePragmas(Slot);
  Stmt *Bare = withoutAttributes(*Slot);
  if (auto *Directive = dyn_cast<OMPLoopDirective>(Bare)) {
    const Stmt *Body = OpenMPBodies[Bare] = Directive->getBody();
    OMPLoopBasedDirective::doForAllLoops(
        Directive->getRawStmt(), /*TryImperfectlyNestedLoops=*/true,
        Directive->getLoopsNumber(), [&](unsigned, const Stmt *Loop) {
          OpenMPBodies[Loop] = Body;
          return false;
        });
  }
  const Stmt *Body = OpenMPBodies.lookup_or(Bare, getLoopBody(Bare));
  for (Pragma *P : Before) {
    if (Body) {
      if (!OpenMPBodies.contains(Bare))
        note(Bare, TagPragmas::Loop);
      note(Body, TagPragmas::Body + P->Arguments);
    } else {
      std::string Text = (TagPragmas::Statement + P->Arguments).str();
      note(Bare, Text);
      noteWhatIsEmittedApart(Bare, Text);
    }
  }
  readChildren(Bare);
}

/// Handlers are reached only by unwinding, and OpenMP's regions are functions.
void NoteTaker::noteWhatIsEmittedApart(Stmt *S, StringRef Text) {
  if (isa<LambdaExpr>(S))
    return;
  if (auto *Directive = dyn_cast<OMPLoopDirective>(S))
    note(Directive->getBody(), Text);
  for (Stmt *Child : S->children()) {
    if (!Child)
      continue;
    Child = withoutCaptures(Child);
    if (isa<CXXCatchStmt, OMPExecutableDirective>(S))
      note(Child, Text);
    if (isa<OMPSectionsDirective, OMPParallelSectionsDirective>(S))
      for (Stmt *Section : Child->children())
        note(Section, Text);
    noteWhatIsEmittedApart(Child, Text);
  }
}

std::unique_ptr<BodyReader> BodyReader::create(ASTContext &Ctx,
                                               PragmaReader &Reader) {
  return std::make_unique<NoteTaker>(Ctx, Reader);
}
