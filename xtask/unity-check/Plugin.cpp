// A clang plugin that tells whether the members of a unity group mean together
// what they mean alone. `cargo xtask unity` compiles and runs it.
//
// It prints a line for each clash: the numbers of two members and a reason,
// with tabs between. A compile error is one more clash, so clang still
// succeeds.

#include "Macros.h"
#include "Names.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace throughline;

namespace {

class Errors : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note)
      IsInError = Level >= DiagnosticsEngine::Error;
    if (!IsInError)
      return;
    if (Level != DiagnosticsEngine::Note)
      Info.FormatDiagnostic(All.emplace_back().Message);
    All.back().Locations.push_back(Info.getLocation());
  }

  void blame(Members &Group) {
    for (const auto &[Message, Locations] : All) {
      SmallVector<unsigned> Involved;
      for (SourceLocation Loc : Locations)
        if (Place P = Group.placeOf(Loc); P.IsMembersOwnText)
          Involved.push_back(*P.Member);
      if (auto Reader = Group.placeOf(Locations.front()).Member;
          Reader && Involved.empty())
        Involved.push_back(*Reader);
      if (Involved.empty()) {
        llvm::errs() << "error: " << Message << '\n';
        ++NumErrors;
        continue;
      }
      auto [First, Last] =
          std::minmax_element(Involved.begin(), Involved.end());
      Group.clash(*Last, *First, Message);
    }
  }

private:
  struct Error {
    SmallString<0> Message;
    /// Its own, then those of its notes.
    SmallVector<SourceLocation> Locations;
  };

  std::vector<Error> All;
  bool IsInError = false;
};

class Check : public ASTConsumer {
public:
  explicit Check(CompilerInstance &Compiler)
      : Group(Compiler.getPreprocessor()),
        MacroCheck(new Macros(Group, Compiler.getSourceManager())),
        CompileErrors(new Errors) {
    Compiler.getPreprocessor().addPPCallbacks(
        std::unique_ptr<Macros>(MacroCheck));
    Compiler.getDiagnostics().setClient(CompileErrors,
                                        /*ShouldOwnClient=*/true);
  }

  /// Clang also hands over each function that it instantiates.
  bool HandleTopLevelDecl(DeclGroupRef Decls) override {
    for (Decl *D : Decls) {
      auto *Function = dyn_cast<FunctionDecl>(D);
      if (Function && Function->isTemplateInstantiation())
        Instantiated.push_back(Function);
      else
        Written.push_back(D);
    }
    return true;
  }

  /// These come from the precompiled header, which no member can affect.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &) override {
    Group.finishReading();
    CompileErrors->blame(Group);
    MacroCheck->check();
    Names NameCheck(Group);
    for (Decl *D : Written)
      NameCheck.checkWritten(D);
    for (FunctionDecl *Function : Instantiated)
      NameCheck.checkInstantiated(Function);
    Group.printClashes(llvm::outs());
    llvm::outs().flush();
  }

private:
  Members Group;
  Macros *MacroCheck;
  Errors *CompileErrors;
  std::vector<Decl *> Written;
  std::vector<FunctionDecl *> Instantiated;
};

class CheckAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<Check>(Compiler);
  }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }

  ActionType getActionType() override { return AddAfterMainAction; }
};

} // namespace

static FrontendPluginRegistry::Add<CheckAction>
    Registration("unity-check", "finds the clashes in a unity group");
