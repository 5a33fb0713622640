// Prints the file $MODULE after EarlyCSE, from two pipelines that no tracker
// sees.

#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Scalar.h"

using namespace llvm;

static void runWithNoCallbacks(Module &M) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerFunctionAnalyses(Functions);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, "early-cse"));
  Passes.run(M, Modules);
}

static void runLegacy(Module &M) {
  legacy::FunctionPassManager Passes(&M);
  Passes.add(createEarlyCSEPass());
  for (Function &F : M)
    Passes.run(F);
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Untracked", "1", [](PassBuilder &) {
            for (auto *Run : {runWithNoCallbacks, runLegacy}) {
              LLVMContext Ctx;
              SMDiagnostic Error;
              auto M = parseIRFile(getenv("MODULE"), Error, Ctx);
              Run(*M);
              outs() << *M;
            }
          }};
}
