//===- Declarations.cpp - Before a function or global ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Declarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Throughline/Features/SourceMarkers/MarkerSyntax.h"

using namespace clang;
using namespace clang::throughline;

/// What stands behind `template <...>` or `extern "C"`.
static Decl *declaredBy(Decl &D) {
  if (auto *Template = dyn_cast<TemplateDecl>(&D))
    return Template->getTemplatedDecl();
  auto *Linkage = dyn_cast<LinkageSpecDecl>(&D);
  if (Linkage && !Linkage->hasBraces() && !Linkage->decls_empty())
    return *Linkage->decls_begin();
  return &D;
}

void throughline::tagDeclaration(Decl &D, PragmaReader &Reader) {
  Decl *Subject = declaredBy(D);
  auto *Variable = dyn_cast_or_null<VarDecl>(Subject);
  if (!isa_and_nonnull<FunctionDecl>(Subject) &&
      !(Variable && Variable->isFileVarDecl()))
    return;

  SmallVector<Pragma *, 1> Before = Reader.getPragmasBefore(D.getBeginLoc());
  // A declaration's range leaves out the `[[...]]` that it starts with.
  for (const Attr *A : Subject->attrs())
    if (!A->isInherited())
      Before.append(Reader.getPragmasBeforeAttribute(A->getRange().getBegin()));

  for (Pragma *P : Before) {
    std::string Text = (llvm::carry::marker::Global + P->Arguments).str();
    auto IsThere = [&](const AnnotateAttr *A) {
      return A->getAnnotation() == Text;
    };
    P->IsSettled |= !P->IsIfConvert;
    if (!P->IsIfConvert &&
        llvm::none_of(Subject->specific_attrs<AnnotateAttr>(), IsThere))
      Subject->addAttr(AnnotateAttr::CreateImplicit(D.getASTContext(), Text,
                                                    nullptr, 0, P->Loc));
  }
}
