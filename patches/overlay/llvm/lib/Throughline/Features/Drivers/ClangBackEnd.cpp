//===- ClangBackEnd.cpp - The back end of the compiler wrapper ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The flags of `opt` and `llc` cannot say all that clang's can, and their
/// defaults differ. So this sets up the same passes from clang's own options.
///
//===----------------------------------------------------------------------===//

#include "ClangOptions.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IRPrinter/IRPrintingPasses.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Features/Drivers/Hooks.h"
#include "llvm/Transforms/IPO/ThinLTOBitcodeWriter.h"

using namespace llvm;
using namespace llvm::carry;

static cl::list<std::string>
    Words("clang-option", cl::ReallyHidden,
          cl::desc("For throughline-cc: an option of `clang -cc1`"));

namespace {

class BackEnd {
  const ClangOptions &O;
  Module &M;
  TargetMachine &TM;
  const ArrayRef<PassPlugin> Plugins;
  const TargetLibraryInfoImpl Library{M.getTargetTriple(), TM.Options.VecLib};
  const StringRef LTO = O.last("flto=");
  SmallVector<std::unique_ptr<ToolOutputFile>, 2> Files;

  Expected<raw_fd_ostream &> open(StringRef Path);
  void addPipeline(PassBuilder &Builder, ModulePassManager &Passes);
  Error addIRWriter(ModulePassManager &Passes, raw_ostream &Out);
  Error optimize(raw_ostream *IROut);
  Error generateCode(raw_pwrite_stream &Out);

public:
  BackEnd(const ClangOptions &O, Module &M, TargetMachine &TM,
          ArrayRef<PassPlugin> Plugins)
      : O(O), M(M), TM(TM), Plugins(Plugins) {}

  Error run(StringRef Output);
  bool hasFailed() const {
    return M.getContext().getDiagHandlerPtr()->HasErrors;
  }
};

} // namespace

Expected<raw_fd_ostream &> BackEnd::open(StringRef Path) {
  std::error_code Failure;
  auto File = std::make_unique<ToolOutputFile>(Path, Failure, sys::fs::OF_None);
  if (Failure)
    return createFileError(Path, Failure);
  return Files.emplace_back(std::move(File))->os();
}

static PipelineTuningOptions tuningOf(const ClangOptions &O) {
  PipelineTuningOptions Tuning;
  Tuning.CallGraphProfile = O.isOn("integrated-as", true);
  Tuning.DevirtualizeSpeculatively = O.isOn("devirtualize-speculatively");
  Tuning.LoopFusion = O.has("fexperimental-loop-fusion");
  Tuning.LoopInterchange = O.isOn("loop-interchange");
  Tuning.LoopInterleaving = Tuning.LoopUnrolling =
      O.isOn("unroll-loops", versions::speedLevel(O.level()) > 1);
  Tuning.LoopVectorization = O.has("vectorize-loops");
  Tuning.MergeFunctions = O.has("fmerge-functions");
  Tuning.SLPVectorization = O.has("vectorize-slp");
  Tuning.UnifiedLTO = O.isOn("unified-lto");
  return Tuning;
}

static std::optional<PGOOptions> profilingOf(const ClangOptions &O) {
  PGOOptions None("", "", "", "", PGOOptions::NoAction, PGOOptions::NoCSAction,
                  PGOOptions::ColdFuncOpt::Default,
                  /*DebugInfoForProfiling=*/true);
  None.DebugInfoForProfiling = O.has("fdebug-info-for-profiling");
  None.PseudoProbeForProfiling = O.isOn("pseudo-probe-for-profiling");
  if (None.DebugInfoForProfiling || None.PseudoProbeForProfiling)
    return None;
  return std::nullopt;
}

void BackEnd::addPipeline(PassBuilder &Builder, ModulePassManager &Passes) {
  StringRef Tracking = O.last("fexperimental-assignment-tracking=", "enabled");
  bool TrackingPays = LTO.empty() && O.level() != OptimizationLevel::O0 &&
                      TM.Options.DebuggerTuning != DebuggerKind::LLDB;
  if (Tracking == "forced" || (Tracking == "enabled" && TrackingPays))
    Builder.registerPipelineStartEPCallback(
        [](ModulePassManager &Start, OptimizationLevel) {
          Start.addPass(AssignmentTrackingPass());
        });
  for (const PassPlugin &Plugin : Plugins)
    Plugin.registerPassBuilderCallbacks(Builder);

  if (LTO.empty())
    Passes.addPass(Builder.buildPerModuleDefaultPipeline(O.level()));
  else if (LTO == "thin" || O.isOn("unified-lto"))
    Passes.addPass(Builder.buildThinLTOPreLinkDefaultPipeline(O.level()));
  else
    Passes.addPass(Builder.buildLTOPreLinkDefaultPipeline(O.level()));
}

Error BackEnd::addIRWriter(ModulePassManager &Passes, raw_ostream &Out) {
  bool IsThin = LTO == "thin" || (!LTO.empty() && O.isOn("unified-lto"));
  bool HasSummary =
      IsThin ||
      (!LTO.empty() && M.getTargetTriple().getVendor() != Triple::Apple);
  auto AddFlag = [&](StringRef Name, uint32_t Value) {
    if (HasSummary && !M.getModuleFlag(Name))
      M.addModuleFlag(Module::Error, Name, Value);
  };
  if (!IsThin)
    AddFlag("ThinLTO", 0);
  AddFlag("EnableSplitLTOUnit", !IsThin || O.has("fsplit-lto-unit"));

  bool KeepsUseOrder = O.has("emit-llvm-uselists");
  if (O.has("emit-llvm")) {
    Passes.addPass(PrintModulePass(Out, "", KeepsUseOrder, HasSummary));
  } else if (!IsThin) {
    Passes.addPass(BitcodeWriterPass(Out, KeepsUseOrder, HasSummary));
  } else if (!O.has("fthin-link-bitcode=")) {
    Passes.addPass(ThinLTOBitcodeWriterPass(Out, nullptr));
  } else {
    Expected<raw_fd_ostream &> Small = open(O.last("fthin-link-bitcode="));
    if (!Small)
      return Small.takeError();
    Passes.addPass(ThinLTOBitcodeWriterPass(Out, &*Small));
  }
  return Error::success();
}

Error BackEnd::optimize(raw_ostream *IROut) {
  LoopAnalysisManager OfLoops;
  FunctionAnalysisManager OfFunctions;
  CGSCCAnalysisManager OfCycles;
  ModuleAnalysisManager OfModules;
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Standard(
      M.getContext(), O.isOn("debug-pass-manager"), O.has("llvm-verify-each"));
  Standard.registerCallbacks(Callbacks, &OfModules);
  TM.setPGOOption(profilingOf(O));
  PassBuilder Builder(&TM, tuningOf(O), TM.getPGOOption(), &Callbacks);

  ModulePassManager Passes;
  if (!O.has("disable-llvm-passes"))
    addPipeline(Builder, Passes);
  if (IROut)
    if (Error E = addIRWriter(Passes, *IROut))
      return E;

  OfFunctions.registerPass([&] { return TargetLibraryAnalysis(Library); });
  Builder.registerLoopAnalyses(OfLoops);
  Builder.registerFunctionAnalyses(OfFunctions);
  Builder.registerCGSCCAnalyses(OfCycles);
  Builder.registerModuleAnalyses(OfModules);
  Builder.crossRegisterProxies(OfLoops, OfFunctions, OfCycles, OfModules);
  Passes.run(M, OfModules);
  return Error::success();
}

Error BackEnd::generateCode(raw_pwrite_stream &Out) {
  CodeGenFileType Type = O.has("emit-obj") ? CodeGenFileType::ObjectFile
                                           : CodeGenFileType::AssemblyFile;
  for (const PassPlugin &Plugin : Plugins)
    if (Plugin.invokePreCodeGenCallback(M, TM, Type, Out))
      return Error::success();
  raw_pwrite_stream *SplitDwarf = nullptr;
  if (O.has("split-dwarf-output")) {
    Expected<raw_fd_ostream &> File = open(O.last("split-dwarf-output"));
    if (!File)
      return File.takeError();
    SplitDwarf = &*File;
  }
  const TargetOptions &TO = TM.Options;
  legacy::PassManager Passes;
  Passes.add(createTargetTransformInfoWrapperPass(TM.getTargetIRAnalysis()));
  Passes.add(new TargetLibraryInfoWrapperPass(Library));
  Passes.add(new RuntimeLibraryInfoWrapper(
      M.getTargetTriple(), TO.ExceptionModel, TO.FloatABIType, TO.EABIVersion,
      TO.MCOptions.ABIName, TO.VecLib));
  // It verifies in any case, since a plugin's pass may have broken the module.
  if (TM.addPassesToEmitFile(Passes, Out, SplitDwarf, Type,
                             /*DisableVerify=*/false))
    return createStringError("the target cannot write this kind of file");
  Passes.run(M);
  return Error::success();
}

Error BackEnd::run(StringRef Output) {
  Expected<raw_fd_ostream &> File = open(Output);
  if (!File)
    return File.takeError();
  bool WritesIR = O.has("emit-llvm") || O.has("emit-llvm-bc");
  if (Error E = optimize(WritesIR ? &*File : nullptr))
    return E;
  if (!WritesIR && !hasFailed()) {
    // An object's header is written last, and the output may be a pipe.
    buffer_ostream Whole(*File);
    if (Error E = generateCode(Whole))
      return E;
  }
  for (const auto &Written : Files) {
    Written->os().flush();
    if (std::error_code Failure = Written->os().error()) {
      Written->os().clear_error();
      return createFileError(Written->getFilename(), Failure);
    }
    if (!hasFailed())
      Written->keep();
  }
  return Error::success();
}

bool carry::hasClangOptions() { return !Words.empty(); }

int carry::runClangBackEnd(StringRef Input, StringRef Output,
                           ArrayRef<PassPlugin> Plugins) {
  ClangOptions O{ArrayRef<std::string>(Words)};
  LLVMContext Ctx;
  SMDiagnostic Unread;
  std::unique_ptr<Module> M = parseIRFile(Input, Unread, Ctx);
  if (!M) {
    Unread.print("llc", errs());
    return 1;
  }
  Ctx.setDiscardValueNames(O.has("discard-value-names"));
  // No output may depend on the name of a temporary file.
  M->setModuleIdentifier(O.last("input"));
  Ctx.setDiagnosticHandler(createDiagnostics(O, M->getModuleIdentifier()));

  auto Fail = [&](Error E) {
    errs() << M->getName() << ": error: " << toString(std::move(E)) << '\n';
    return 1;
  };
  auto TM = createTargetMachine(O, M->getTargetTriple());
  if (!TM)
    return Fail(TM.takeError());
  BackEnd Job(O, *M, **TM, Plugins);
  if (Error E = Job.run(Output))
    return Fail(std::move(E));
  return Job.hasFailed();
}
