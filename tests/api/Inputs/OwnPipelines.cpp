// Prints the file $MODULE after EarlyCSE, from pipelines that a program makes
// itself.

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"

using namespace llvm;

namespace {
struct Managers {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;

  /// The builder is gone before any pass runs.
  void fill() {
    PassBuilder Builder;
    Builder.registerModuleAnalyses(Modules);
    Builder.registerFunctionAnalyses(Functions);
    Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  }

  void runOnEach(Module &M) {
    FunctionPassManager Passes;
    Passes.addPass(EarlyCSEPass());
    for (Function &F : M)
      Passes.run(F, Functions);
  }
};
} // namespace

static void runOnModule(Module &M) {
  Managers Analyses;
  Analyses.fill();
  ModulePassManager Passes;
  Passes.addPass(createModuleToFunctionPassAdaptor(EarlyCSEPass()));
  Passes.run(M, Analyses.Modules);
}

static void runOnFunctions(Module &M) {
  Managers Analyses;
  Analyses.fill();
  Analyses.runOnEach(M);
}

static void runLegacy(Module &M) {
  legacy::FunctionPassManager Passes(&M);
  Passes.add(createEarlyCSEPass());
  for (Function &F : M)
    Passes.run(F);
}

static void runWithOwnInstrumentation(Module &M) {
  M.getContext().setDiagnosticHandlerCallBack([](const DiagnosticInfo *Info,
                                                 void *) {
    DiagnosticPrinterRawOStream Printer(
        errs() << LLVMContext::getDiagnosticMessagePrefix(Info->getSeverity())
               << ": ");
    Info->print(Printer);
  });
  Managers Analyses;
  Analyses.Functions.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.fill();
  Analyses.runOnEach(M);
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "OwnPipelines", "1", [](PassBuilder &) {
            for (auto *Run : {runOnModule, runOnFunctions, runLegacy,
                              runWithOwnInstrumentation}) {
              LLVMContext Ctx;
              SMDiagnostic Error;
              auto M = parseIRFile(getenv("MODULE"), Error, Ctx);
              Run(*M);
              outs() << *M;
            }
          }};
}
