//===- HeldFile.cpp - An input that LTO has not seen yet ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HeldFile.h"
#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Transforms/Utils/NameAnonGlobals.h"
#include <list>

using namespace llvm;
using namespace llvm::lto;

HeldFile::HeldFile(unsigned Index, std::unique_ptr<InputFile> File,
                   ArrayRef<BitcodeModule> Modules,
                   ArrayRef<SymbolResolution> Resolutions)
    : Input(std::move(File)), Modules(Modules), Resolutions(Resolutions) {
  Description.Index = Index;
  Description.Name = Input->getName();
  for (auto [Symbol, Resolution] : zip_equal(Input->symbols(), Resolutions)) {
    StringRef Name = Symbol.getIRName();
    if (Name.empty())
      continue;
    if (!Symbol.isUndefined() && !Resolution.Prevailing)
      Description.Overridden.insert(Name);
    if (Resolution.VisibleToRegularObj || Resolution.ExportDynamic)
      Description.VisibleToNativeCode.insert(Name);
  }
}

Error HeldFile::read(const Config &Conf,
                     function_ref<Error(Module &)> Visit) const {
  for (BitcodeModule BM : Modules) {
    LTOLLVMContext Ctx(Conf);
    Expected<std::unique_ptr<Module>> M = BM.parseModule(Ctx);
    if (Error E = M ? Visit(**M) : M.takeError())
      return E;
  }
  return Error::success();
}

namespace {

/// A module in a context of its own, where its types keep their names.
struct ParsedModule {
  explicit ParsedModule(const Config &Conf) : Ctx(Conf) {}

  LTOLLVMContext Ctx;
  BitcodeLTOInfo Info;
  std::unique_ptr<Module> M;
};

} // namespace

static void writeFile(const std::list<ParsedModule> &Modules,
                      SmallVectorImpl<char> &Bitcode) {
  // The writer's string table points into these until it is written.
  std::list<std::optional<ModuleSummaryIndex>> Summaries;
  BitcodeWriter Writer(Bitcode);
  for (const auto &[Ctx, Info, M] : Modules) {
    auto &Summary = Summaries.emplace_back();
    if (Info.HasSummary) {
      // A summary knows a global by its name.
      ModuleAnalysisManager Unused;
      NameAnonGlobalPass().run(*M, Unused);
      carry::versions::assignGUIDs(*M);
      ProfileSummaryInfo Profile(*M);
      Summary.emplace(buildModuleSummaryIndex(*M, nullptr, &Profile));
    }
    // The order of uses can change code.
    Writer.writeModule(*M, /*ShouldPreserveUseListOrder=*/true,
                       Summary ? &*Summary : nullptr,
                       /*GenerateHash=*/Info.IsThinLTO);
  }
  Writer.writeSymtab();
  Writer.writeStrtab();
}

Error HeldFile::rewrite(const Config &Conf,
                        function_ref<Error(Module &)> Change) {
  std::list<ParsedModule> Parsed;
  for (BitcodeModule BM : Modules) {
    auto &[Ctx, Info, M] = Parsed.emplace_back(Conf);
    if (Error E = BM.getLTOInfo().moveInto(Info))
      return E;
    if (Error E = BM.parseModule(Ctx).moveInto(M))
      return E;
    if (Error E = Change(*M))
      return E;
  }
  writeFile(Parsed, Bitcode);
  Expected<std::unique_ptr<InputFile>> Rewritten = InputFile::create(
      {StringRef(Bitcode.data(), Bitcode.size()), Description.Name});
  return Rewritten ? adopt(std::move(*Rewritten)) : Rewritten.takeError();
}

static Error changedDefinition(StringRef How, StringRef Name) {
  return createStringError(
      "a whole-program pass " + How + " the external definition '" + Name +
      "', but the linker has resolved its symbols already: a transform step "
      "may add and remove only declarations and local symbols");
}

Error HeldFile::adopt(std::unique_ptr<InputFile> Rewritten) {
  struct Known {
    SymbolResolution Resolution;
    bool WasDefined = false, IsDefined = false;
  };
  // A name comes twice if assembly, or a split unit's other half, defines it.
  StringMap<Known> Symbols;
  for (auto [Symbol, Resolution] : zip_equal(Input->symbols(), Resolutions)) {
    Known &K = Symbols[Symbol.getName()];
    if (!K.WasDefined)
      K = {Resolution, !Symbol.isUndefined()};
  }

  Resolutions.clear();
  for (const InputFile::Symbol &Symbol : Rewritten->symbols()) {
    Known &K = Symbols[Symbol.getName()];
    Resolutions.push_back(K.Resolution);
    if (Symbol.isUndefined() || std::exchange(K.IsDefined, true))
      Resolutions.back().Prevailing = false;
    else if (!K.WasDefined)
      return changedDefinition("added", Symbol.getName());
  }
  for (const InputFile::Symbol &Symbol : Input->symbols())
    if (!Symbol.isUndefined() && !Symbols[Symbol.getName()].IsDefined)
      return changedDefinition("removed", Symbol.getName());
  Input = std::move(Rewritten);
  return Error::success();
}

Error HeldFile::addTo(LTO &Link) {
  return Link.add(std::move(Input), Resolutions);
}
