//===- ThroughlineNames.cpp - throughline-cc and throughline-c++ ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ThroughlineNames.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace clang::options;
using namespace llvm;

/// The dynamic loader would not look for a bare name in the current folder.
static const char *withAbsolutePlugin(StringRef Word, StringSaver &Saver) {
  constexpr StringLiteral Option = "-fpass-plugin=";
  if (!Word.starts_with(Option))
    return Word.data();
  SmallString<128> Path(Word.drop_front(Option.size()));
  sys::fs::make_absolute(Path);
  return Saver.save(Option + Path).data();
}

/// An option for the linker counts as an input, and would cause a link.
static bool links(const opt::ArgList &Given) {
  namespace types = clang::driver::types;
  if (Given.hasArg(OPT_Action_Group))
    return false;
  types::ID Chosen = types::TY_Nothing;
  for (opt::Arg *Word : Given.filtered(OPT_x, OPT_INPUT)) {
    if (Word->getOption().matches(OPT_x)) {
      Chosen = types::lookupTypeForTypeSpecifier(Word->getValue());
      continue;
    }
    types::ID Type =
        Chosen != types::TY_Nothing
            ? Chosen
            : types::lookupTypeForExtension(
                  sys::path::extension(Word->getValue()).substr(1));
    if (Type == types::TY_INVALID || !types::onlyPrecompileType(Type))
      return true;
  }
  return Given.hasArg(OPT_l, OPT_Wl_COMMA, OPT_Xlinker);
}

namespace {
/// What goes before the user's own arguments.
struct Additions {
  StringSaver &Saver;
  SmallVector<const char *, 16> Words = {};

  void add(const Twine &Word) { Words.push_back(Saver.save(Word).data()); }
  void forward(const char *Forwarder, const Twine &Word) {
    Words.push_back(Forwarder);
    add(Word);
  }
};
} // namespace

static void dependOnPlugins(const opt::ArgList &Given, Additions &Added) {
  for (const std::string &Plugin : Given.getAllArgValues(OPT_fpass_plugin_EQ))
    Added.forward("-Xclang", "-fdepfile-entry=" + Plugin);
}

/// Clang prints only the remarks that it was asked for in its own words.
static void askForRemarks(const opt::ArgList &Given, Additions &Added) {
  for (opt::Arg *Option : Given.filtered(OPT_mllvm))
    if (auto [Flag, Passes] =
            StringRef(Option->getValue()).ltrim('-').split('=');
        Flag.consume_front("pass-remarks") &&
        is_contained({"", "-missed", "-analysis"}, Flag))
      Added.add("-Rpass" + Flag + "=" + Passes);
}

/// Plugins come before the options that they may define.
static void tellLinker(const opt::ArgList &Given, Additions &Added) {
  for (const std::string &Plugin : Given.getAllArgValues(OPT_fpass_plugin_EQ)) {
    Added.forward("-Xlinker", "--load-pass-plugin=" + Plugin);
    Added.forward("-Xlinker", "-mllvm=-load=" + Plugin);
  }
  for (opt::Arg *Option : Given.filtered(OPT_mllvm))
    Added.forward("-Xlinker", Twine("-mllvm=") + Option->getValue());
}

/// A link uses the options for LLVM too, which the driver cannot know.
static void excuseLLVMOptions(const opt::ArgList &Given,
                              SmallVectorImpl<const char *> &Args) {
  // From the last, so that the places of the others stay right.
  for (opt::Arg *Option : Given.filtered_reverse(OPT_mllvm)) {
    auto *First = Args.begin() + 1 + Option->getIndex();
    bool IsApart = StringRef(*First) == "-mllvm";
    Args.insert(First + 1 + IsApart, "--end-no-unused-arguments");
    Args.insert(Args.begin() + 1 + Option->getIndex(),
                "--start-no-unused-arguments");
  }
}

bool clang::throughline::adjustArguments(StringRef Name, StringRef Executable,
                                         SmallVectorImpl<const char *> &Args,
                                         StringSaver &Saver) {
  Name = sys::path::filename(Name);
  if (!Name.starts_with("throughline-"))
    return true;
  for (const char *&Word : Args)
    Word = Word ? withAbsolutePlugin(Word, Saver) : Word;
  unsigned MissingIndex, MissingCount;
  opt::InputArgList Given =
      getDriverOptTable().ParseArgs(ArrayRef(Args).drop_front(), MissingIndex,
                                    MissingCount, opt::Visibility(ClangOption));

  Additions Added{Saver};
  Added.add("--start-no-unused-arguments");
  StringRef Tools = sys::path::parent_path(Executable);
  Added.forward("-idirafter", sys::path::parent_path(Tools) + "/include");
  dependOnPlugins(Given, Added);
  askForRemarks(Given, Added);

  if (Given.getLastArgValue(OPT_fuse_ld_EQ, "lld") == "lld" &&
      !Given.hasArg(OPT_ld_path_EQ)) {
    Added.add("-fuse-ld=lld");
    Added.add("--ld-path=" + Tools + "/ld.lld");
    if (links(Given))
      tellLinker(Given, Added);
  } else if (links(Given) &&
             Given.hasFlagNoClaim(OPT_flto_EQ, OPT_fno_lto, false) &&
             !sys::fs::equivalent(Given.getLastArgValue(OPT_ld_path_EQ),
                                  Tools + "/ld.lld")) {
    errs() << Name << ": error: LTO in another linker would lose the tags: "
           << "leave out -fuse-ld and --ld-path\n";
    return false;
  }
  Added.add("--end-no-unused-arguments");

  excuseLLVMOptions(Given, Args);
  Args.insert(Args.begin() + 1, Added.Words.begin(), Added.Words.end());
  return true;
}
