// The clashes that arise when names are looked up. A member must not:
//
// 1. refer to a declaration that it would not see alone, such as a better
//    overload in another member, or in a header that only another includes;
// 2. find a name through another's `using namespace`;
// 3. declare again what is private to another;
// 4. offer a function to a header's template, for types that others have too.

#ifndef THROUGHLINE_UNITY_CHECK_NAMES_H
#define THROUGHLINE_UNITY_CHECK_NAMES_H

#include "Members.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/Support/SaveAndRestore.h"

namespace throughline {

class Names : public DynamicRecursiveASTVisitor {
public:
  explicit Names(Members &Group) : Group(Group) {}

  /// To be called in the order of the text, for the sake of `using namespace`.
  void checkWritten(Decl *D) { TraverseDecl(D); }

  void checkInstantiated(FunctionDecl *Function) {
    llvm::SaveAndRestore Shared(
        InSharedTemplate,
        !Group.placeOf(Function->getLocation()).IsMembersOwnText);
    TraverseDecl(Function);
  }

private:
  struct Directive {
    const DeclContext *Nominated;
    Place Where;
  };

  bool TraverseDecl(Decl *D) override {
    if (!D)
      return true;
    llvm::SaveAndRestore Scope(Context);
    if (auto *Inner = dyn_cast<DeclContext>(D))
      Context = Inner;
    // The parameters of a function type or a template may have no true context.
    else if (!isa<ParmVarDecl>(D) && !D->isTemplateParameter())
      Context = D->getDeclContext();
    size_t Before = Directives.size();
    DynamicRecursiveASTVisitor::TraverseDecl(D);
    if (isa<FunctionDecl>(D))
      Directives.truncate(Before);
    return true;
  }

  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *D) override {
    Directives.push_back({namedNamespaceOf(D->getNominatedNamespace()),
                          Group.placeOf(D->getLocation())});
    return true;
  }

  bool VisitNamedDecl(NamedDecl *D) override {
    if (InSharedTemplate || !isa<FunctionDecl, VarDecl, TagDecl>(D) ||
        D->isFirstDecl() || D->isExternallyVisible())
      return true;
    Place Here = Group.placeOf(D->getLocation());
    Place First = Group.placeOf(D->getCanonicalDecl()->getLocation());
    if (Here.Member && !Group.sees(*Here.Member, First))
      Group.clash(*Here.Member, *First.Member, "both declare " + nameOf(D));
    return true;
  }

  bool VisitCallExpr(CallExpr *Call) override {
    auto *Callee = dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts());
    if (Callee && InSharedTemplate)
      checkOfferedFunction(dyn_cast<FunctionDecl>(Callee->getDecl()));
    else if (Callee && Call->usesADL())
      FoundByArguments.insert(Callee);
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    checkReference(E->getFoundDecl(), E->getLocation(),
                   !E->hasQualifier() && !FoundByArguments.contains(E));
    // It may be a specialization of what was found.
    if (E->getDecl() != E->getFoundDecl())
      checkReference(E->getDecl(), E->getLocation(), false);
    return true;
  }

  bool VisitMemberExpr(MemberExpr *E) override {
    checkReference(E->getMemberDecl(), E->getMemberLoc(), false);
    return true;
  }

  bool VisitTypeLoc(TypeLoc Loc) override {
    const NamedDecl *Named = nullptr;
    const Type *T = Loc.getTypePtr();
    if (auto *Tag = dyn_cast<TagType>(T))
      Named = Tag->getDecl();
    else if (auto *Alias = dyn_cast<TypedefType>(T))
      Named = Alias->getDecl();
    else if (auto *Using = dyn_cast<UsingType>(T))
      Named = Using->getDecl();
    else if (auto *Template = dyn_cast<TemplateSpecializationType>(T))
      Named = foundDeclOf(Template->getTemplateName());
    if (Named)
      checkReference(Named, Loc.getBeginLoc(), !Loc.getPrefix());
    return true;
  }

  void checkReference(const NamedDecl *D, SourceLocation Loc,
                      bool IsUnqualified) {
    if (InSharedTemplate || D->getParentFunctionOrMethod())
      return;
    std::optional<unsigned> User = Group.placeOf(Loc).Member;
    // A builtin is declared where it is first used.
    if (!User || (D->isImplicit() && isa<FunctionDecl>(D)))
      return;
    const Decl *Written = asWritten(D);
    auto IsSeen = [&](const Decl *Redecl) {
      return Group.sees(*User, Group.placeOf(Redecl->getLocation()));
    };
    if (llvm::none_of(Written->redecls(), IsSeen))
      Group.clash(*User, *Group.placeOf(Written->getLocation()).Member,
                  "the declaration of " + nameOf(D) + " leaks");
    else if (IsUnqualified)
      checkDirectives(D, *User);
  }

  void checkDirectives(const NamedDecl *D, unsigned User) {
    const DeclContext *Namespace = namedNamespaceOf(D->getDeclContext());
    if (!Namespace->isNamespace() || Namespace->Encloses(Context))
      return;
    std::optional<unsigned> Lender;
    for (const auto &[Nominated, Where] : Directives) {
      if (Nominated != Namespace)
        continue;
      if (Group.sees(User, Where))
        return;
      Lender = Where.Member;
    }
    if (Lender)
      Group.clash(User, *Lender, "`using namespace` leaks " + nameOf(D));
  }

  /// All members share an instantiation, so nothing tells who else needs it.
  void checkOfferedFunction(const FunctionDecl *Function) {
    if (!Function || isa<CXXMethodDecl>(Function) || Function->isImplicit())
      return;
    Place First =
        Group.placeOf(asWritten(Function)->getCanonicalDecl()->getLocation());
    auto HasPrivateType = [&](const ParmVarDecl *Parameter) {
      QualType T = Parameter->getType().getNonReferenceType();
      const TagDecl *Tag = T->getPointeeOrArrayElementType()->getAsTagDecl();
      return !isExternallyVisible(T->getLinkage()) ||
             (Tag && Group.placeOf(Tag->getLocation()).IsMembersOwnText);
    };
    if (First.IsMembersOwnText &&
        llvm::none_of(Function->parameters(), HasPrivateType))
      Group.clash(*First.Member, *First.Member,
                  "a header's template calls its " + nameOf(Function));
  }

  /// The class for one of its members, and the template for an instantiation.
  static const Decl *asWritten(const Decl *D) {
    if (auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext()))
      D = Class;
    const Decl *Pattern = nullptr;
    if (auto *Class = dyn_cast<CXXRecordDecl>(D))
      Pattern = Class->getTemplateInstantiationPattern();
    else if (auto *Function = dyn_cast<FunctionDecl>(D))
      Pattern = Function->getTemplateInstantiationPattern();
    else if (auto *Variable = dyn_cast<VarDecl>(D))
      Pattern = Variable->getTemplateInstantiationPattern();
    return Pattern ? Pattern : D;
  }

  static const NamedDecl *foundDeclOf(TemplateName Name) {
    if (const UsingShadowDecl *Using = Name.getAsUsingShadowDecl())
      return Using;
    return Name.getAsTemplateDecl();
  }

  static const DeclContext *namedNamespaceOf(const DeclContext *DC) {
    DC = DC->getRedeclContext();
    auto *Namespace = dyn_cast<NamespaceDecl>(DC);
    if (Namespace &&
        (Namespace->isInline() || Namespace->isAnonymousNamespace()))
      return namedNamespaceOf(DC->getParent());
    return DC->getPrimaryContext();
  }

  static std::string nameOf(const NamedDecl *D) {
    return D->getQualifiedNameAsString();
  }

  Members &Group;
  DeclContext *Context = nullptr;
  bool InSharedTemplate = false;
  SmallVector<Directive> Directives;
  llvm::DenseSet<const DeclRefExpr *> FoundByArguments;
};

} // namespace throughline

#endif
