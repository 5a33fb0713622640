// The clashes that arise in the preprocessor. A member must not:
//
// 1. expand or test a macro that it would not see alone;
// 2. set a macro for a header that it shares, since that is read only once;
// 3. undefine a header's macro, or leave a pragma in force.

#ifndef THROUGHLINE_UNITY_CHECK_MACROS_H
#define THROUGHLINE_UNITY_CHECK_MACROS_H

#include "Members.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Regex.h"

namespace throughline {

class Macros : public PPCallbacks {
public:
  Macros(Members &Group, SourceManager &SM) : Group(Group), SM(SM) {}

  void check() {
    checkUses();
    checkSettings();
    checkLeftovers();
  }

private:
  struct Use {
    const IdentifierInfo *Name;
    SourceLocation Loc;
    /// Invalid if the macro was not defined.
    SourceLocation Definition;
  };

  /// A macro that a member had defined when it included a file.
  struct Setting {
    Use Macro;
    const FileEntry *Included;
  };

  void FileChanged(SourceLocation Loc, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID) override {
    if (Reason == EnterFile)
      Group.noteEntered(SM.getFileID(Loc));
  }

  void InclusionDirective(SourceLocation Loc, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File)
      return;
    Group.noteInclude(Loc, *File);
    for (const Use &Macro : DefinedByMembers)
      if (SM.isWrittenInSameFile(Macro.Loc, Loc) &&
          Macro.Name->hasMacroDefinition())
        Settings.push_back({Macro, *File});
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (isInMemberFile(Name.getLocation()))
      DefinedByMembers.push_back(useOf(Name, {}));
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &Macro,
                      const MacroDirective *) override {
    if (Macro && isInMemberFile(Name.getLocation()))
      Undefined.push_back(useOf(Name, Macro));
  }

  void PragmaDirective(SourceLocation Loc, PragmaIntroducerKind Kind) override {
    static const llvm::Regex Harmless("diagnostic|loop|mark|region|unroll");
    if (Kind == PIK_HashPragma && isInMemberFile(Loc) &&
        !Harmless.match(StringRef(SM.getCharacterData(Loc)).split('\n').first))
      Pragmas.push_back(Loc);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    noteUse(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    noteUse(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }

  bool isInMemberFile(SourceLocation Loc) const {
    SourceLocation Includer = SM.getIncludeLoc(SM.getFileID(Loc));
    return Includer.isValid() && SM.isWrittenInMainFile(Includer);
  }

  Use useOf(const Token &Name, const MacroDefinition &Macro) const {
    const MacroInfo *Info = Macro.getMacroInfo();
    return {Name.getIdentifierInfo(), SM.getExpansionLoc(Name.getLocation()),
            Info ? Info->getDefinitionLoc() : SourceLocation()};
  }

  void noteUse(const Token &Name, const MacroDefinition &Macro) {
    Use U = useOf(Name, Macro);
    Uses.insert({{SM.getFileID(U.Loc), U.Name, U.Definition}, U});
  }

  /// The group undefines it after each member. In a shared header it only
  /// chooses the word for -debug-only.
  static bool isDebugType(const Use &U) { return U.Name->isStr("DEBUG_TYPE"); }

  void checkUses() {
    for (const Use &U : llvm::make_second_range(Uses)) {
      Place User = Group.placeOf(U.Loc), Source = Group.placeOf(U.Definition);
      // The system's headers work in any order, and tell it by their macros.
      if (!User.Member || !Source.Member ||
          (SM.isInSystemHeader(U.Loc) && SM.isInSystemHeader(U.Definition)))
        continue;
      // Each inclusion of this one defines its macros anew.
      if (SM.getFilename(U.Definition).ends_with("/assert.h"))
        continue;
      if (!Group.sees(*User.Member, Source))
        Group.clash(*User.Member, *Source.Member,
                    "the macro " + U.Name->getName() + " leaks");
      else if (Source.IsMembersOwnText && !isDebugType(U))
        for (unsigned Later = *User.Member + 1; Later < Group.size(); ++Later)
          if (Group.sees(Later, User))
            clashOverSetting(Later, *User.Member, U);
    }
  }

  void checkSettings() {
    for (const auto &[Macro, Included] : Settings) {
      if (isDebugType(Macro))
        continue;
      std::optional<unsigned> Setter = Group.placeOf(Macro.Loc).Member;
      FileSet Reached = Group.reachedFrom(Included);
      for (const Use &U : llvm::make_second_range(Uses)) {
        if (U.Name != Macro.Name)
          continue;
        Place Reader = Group.placeOf(U.Loc);
        if (Setter && Reader.Member && Reader.Member != Setter &&
            Reached.contains(Reader.Home))
          clashOverSetting(*Setter, *Reader.Member, U);
      }
    }
  }

  void clashOverSetting(unsigned User, unsigned Other, const Use &U) {
    Group.clash(User, Other, "a shared header depends on " + U.Name->getName());
  }

  void checkLeftovers() {
    for (const Use &U : Undefined)
      if (auto Member = Group.placeOf(U.Loc).Member)
        if (!Group.placeOf(U.Definition).IsMembersOwnText && !isDebugType(U))
          Group.clash(*Member, *Member, "undefines " + U.Name->getName());
    for (SourceLocation Loc : Pragmas)
      if (auto Member = Group.placeOf(Loc).Member)
        Group.clash(*Member, *Member, "has a pragma");
  }

  Members &Group;
  SourceManager &SM;
  /// The first of each macro in each file.
  llvm::MapVector<std::tuple<FileID, const IdentifierInfo *, SourceLocation>,
                  Use>
      Uses;
  std::vector<Use> DefinedByMembers, Undefined;
  std::vector<Setting> Settings;
  std::vector<SourceLocation> Pragmas;
};

} // namespace throughline

#endif
