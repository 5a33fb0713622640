// The members of a group, and what each would see if it were compiled alone.
//
// The main file includes the members, one after another. Every other file has
// a *home*: a header is its own, and a file such as a .def, which is read anew
// each time, has that of the file that includes it. A member sees the
// precompiled header, and each home that its #include lines lead to.

#ifndef THROUGHLINE_UNITY_CHECK_MEMBERS_H
#define THROUGHLINE_UNITY_CHECK_MEMBERS_H

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include <map>

namespace throughline {
using namespace clang;

using FileSet = llvm::DenseSet<const FileEntry *>;

struct Place {
  /// The member that was being read. The precompiled header has none.
  std::optional<unsigned> Member;
  const FileEntry *Home = nullptr;
  bool IsMembersOwnText = false;
};

class Members {
public:
  explicit Members(Preprocessor &PP) : PP(PP), SM(PP.getSourceManager()) {}

  void noteEntered(FileID File) {
    if (includerOf(File) == SM.getMainFileID() && SM.getFileEntryForID(File))
      Files.push_back(File);
  }

  void noteInclude(SourceLocation Loc, const FileEntry *Included) {
    IncludeLines.emplace_back(Loc, Included);
  }

  /// The queries below need this, since clang knows that a file has an include
  /// guard only once it has left it.
  void finishReading() {
    for (auto [Loc, Included] : IncludeLines)
      Includes[placeOf(Loc).Home].push_back(Included);
    for (FileID File : Files)
      Seen.push_back(reachedFrom(SM.getFileEntryForID(File)));
  }

  unsigned size() const { return Files.size(); }

  Place placeOf(SourceLocation Loc) {
    if (Loc.isInvalid())
      return {};
    Loc = SM.getExpansionLoc(Loc);
    return SM.isLoadedSourceLocation(Loc) ? Place()
                                          : placeOf(SM.getFileID(Loc));
  }

  bool sees(unsigned Member, const Place &P) const {
    return !P.Member || Seen[Member].contains(P.Home);
  }

  FileSet reachedFrom(const FileEntry *Start) {
    FileSet Reached{Start};
    SmallVector<const FileEntry *> Pending{Start};
    while (!Pending.empty())
      for (const FileEntry *Next : Includes[Pending.pop_back_val()])
        if (Reached.insert(Next).second)
          Pending.push_back(Next);
    return Reached;
  }

  /// One of the two must leave the group. They may be the same.
  void clash(unsigned User, unsigned Other, const Twine &Reason) {
    Clashes.try_emplace({User, Other}, Reason.str());
  }

  void printClashes(raw_ostream &OS) const {
    for (const auto &[Pair, Reason] : Clashes)
      OS << Pair.first << '\t' << Pair.second << '\t'
         << StringRef(Reason).split('\n').first << '\n';
  }

private:
  FileID includerOf(FileID File) const {
    return SM.getFileID(SM.getExpansionLoc(SM.getIncludeLoc(File)));
  }

  bool isHeader(FileID File) const {
    OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
    return Entry &&
           (llvm::sys::path::extension(Entry->getName()) == ".h" ||
            SM.isInSystemHeader(SM.getLocForStartOfFile(File)) ||
            PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(*Entry));
  }

  Place placeOf(FileID File) {
    if (File.isInvalid())
      return {};
    if (auto Known = Places.find(File); Known != Places.end())
      return Known->second;
    Place P;
    if (auto *Found = llvm::find(Files, File); Found != Files.end()) {
      P = {unsigned(Found - Files.begin()), SM.getFileEntryForID(File), true};
    } else {
      P = placeOf(includerOf(File));
      if (isHeader(File))
        P = {P.Member, SM.getFileEntryForID(File), false};
    }
    return Places[File] = P;
  }

  Preprocessor &PP;
  SourceManager &SM;
  SmallVector<FileID> Files;
  std::vector<std::pair<SourceLocation, const FileEntry *>> IncludeLines;
  llvm::DenseMap<const FileEntry *, SmallVector<const FileEntry *>> Includes;
  llvm::DenseMap<FileID, Place> Places;
  std::vector<FileSet> Seen;
  std::map<std::pair<unsigned, unsigned>, std::string> Clashes;
};

} // namespace throughline

#endif
