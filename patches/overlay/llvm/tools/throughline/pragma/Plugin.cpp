//===- Plugin.cpp - The pragma as a part of clang -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BodyReader.h"
#include "Declarations.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::throughline;

namespace {

/// Gets each function before the code generator does.
class Consumer : public ASTConsumer {
public:
  Consumer(ASTContext &Ctx, PragmaReader &Reader)
      : Reader(Reader), Bodies(BodyReader::create(Ctx, Reader)) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      visit(D);
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *F) override { visit(F); }

  /// A member has its pragmas before its definition takes over its attributes.
  void HandleTagDeclDefinition(TagDecl *Class) override {
    if (!Reader.empty())
      for (Decl *Member : Class->noload_decls())
        tagDeclaration(*Member, Reader);
  }

  /// Finds the lambdas outside functions, whose code is generated last.
  void HandleTranslationUnit(ASTContext &Ctx) override {
    visit(Ctx.getTranslationUnitDecl());
    Reader.rejectUnsettled();
  }

private:
  void visit(Decl *D) {
    if (!D || Reader.empty())
      return;
    tagDeclaration(*D, Reader);
    if (auto *F = dyn_cast<FunctionDecl>(D))
      if (F->doesThisDeclarationHaveABody() && !F->isFromASTFile() &&
          F->getBody() && Seen.insert(F).second)
        Bodies->read(*F);
    if (auto *Friend = dyn_cast<FriendDecl>(D))
      visit(Friend->getFriendDecl());
    if (auto *Template = dyn_cast<TemplateDecl>(D))
      visit(Template->getTemplatedDecl());
    if (auto *Template = dyn_cast<ClassTemplateDecl>(D))
      if (Template->isCanonicalDecl())
        for (Decl *Specialization : Template->specializations())
          visit(Specialization);
    if (auto *Scope = dyn_cast<DeclContext>(D))
      for (Decl *Member : Scope->noload_decls())
        visit(Member);
  }

  PragmaReader &Reader;
  std::unique_ptr<BodyReader> Bodies;
  llvm::DenseSet<FunctionDecl *> Seen;
};

struct Action : PluginASTAction {
  /// The handler is added here, and not for every preprocessor, so that -E
  /// prints the pragma. The preprocessor owns it.
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    auto *Reader = new PragmaReader(CI.getDiagnostics());
    CI.getPreprocessor().AddPragmaHandler(Reader);
    return std::make_unique<Consumer>(CI.getASTContext(), *Reader);
  }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static FrontendPluginRegistry::Add<Action> Registration("throughline",
                                                        "#pragma throughline");
