//===- StableIDPasses.cpp - The assign-ids and number-copies passes -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Features/NamedPass.h"
#include "StableIDRanges.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StableIDs.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;

static cl::opt<bool>
    InDefaultPipelines("assign-ids",
                       cl::desc("Run assign-ids at the start of the default "
                                "pipelines, and number-copies at their end"));

static cl::opt<std::string>
    ModuleName("assign-ids-module", cl::value_desc("name"),
               cl::desc("The name that tells this module's local functions "
                        "from those of the program's other modules"));

static cl::opt<std::string> SaveFolder(
    "assign-ids-save", cl::value_desc("folder"),
    cl::desc(
        "Write the IR to this folder when it has got its IDs, for llvm-tags"));

/// A rebuild replaces its file. Same-named sources, and a second run of the
/// pass, which finds \p EarlierRanges, each get their own.
static Error save(const Module &M, size_t EarlierRanges) {
  SmallString<128> Source(M.getSourceFileName());
  if (std::error_code EC = sys::fs::make_absolute(Source))
    return createFileError(Source, EC);
  if (std::error_code EC = sys::fs::create_directories(SaveFolder))
    return createFileError(SaveFolder, EC);
  uint64_t Hash =
      MD5Hash(join_items('\0', Source.str(), ModuleName.getValue(),
                         getStableModuleName(M), utostr(EarlierRanges)));
  SmallString<128> Path(SaveFolder);
  sys::path::append(Path, carry::fileNameOf(M) + "-" +
                              utohexstr(Hash, /*LowerCase=*/true) + ".ll");
  return writeToOutput(Path, [&](raw_ostream &OS) {
    M.print(OS, nullptr);
    return Error::success();
  });
}

namespace {

struct AssignIDsPass : PassInfoMixin<AssignIDsPass> {
  static constexpr StringLiteral PipelineName = "assign-ids";
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    size_t EarlierRanges = carry::getIDRanges(M).size();
    if (assignStableIDs(M, ModuleName) && !SaveFolder.empty())
      if (Error E = save(M, EarlierRanges))
        M.getContext().emitError("-assign-ids-save: " + toString(std::move(E)));
    return PreservedAnalyses::all();
  }
};

struct NumberCopiesPass : PassInfoMixin<NumberCopiesPass> {
  static constexpr StringLiteral PipelineName = "number-copies";
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    numberCopies(M);
    return PreservedAnalyses::all();
  }
};

} // namespace

template <typename Pass>
static void addIfAsked(ModulePassManager &Passes, OptimizationLevel) {
  if (InDefaultPipelines)
    Passes.addPass(Pass());
}

void carry::registerStableIDs(PassBuilder &PB) {
  registerName<AssignIDsPass>(PB);
  registerName<NumberCopiesPass>(PB);
  PB.registerPipelineStartEPCallback(addIfAsked<AssignIDsPass>);
  PB.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level,
         ThinOrFullLTOPhase) { addIfAsked<NumberCopiesPass>(Passes, Level); });
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      addIfAsked<NumberCopiesPass>);
}
