// Parses, optimizes, compiles and removes one module again and again, in one
// context. Prints the bytes of heap in use, and the peak of resident ones.
// Usage: loop FILE ROUNDS

#include "llvm/ExecutionEngine/Orc/JITTags.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <sys/resource.h>

using namespace llvm;
using namespace llvm::orc;

static ExitOnError Check;

static std::unique_ptr<Module> optimized(StringRef File, LLVMContext &Ctx) {
  SMDiagnostic Fault;
  std::unique_ptr<Module> M = parseIRFile(File, Fault, Ctx);
  if (!M)
    Check(createStringError(Fault.getMessage()));
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Cycles);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(*M, Modules);
  return M;
}

int main(int, char **Arguments) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  std::unique_ptr<LLJIT> JIT = Check(LLJITBuilder().create());
  ThreadSafeContext Shared(std::make_unique<LLVMContext>());
  std::shared_ptr<JITTags> Tags;
  for (int Rounds = atoi(Arguments[2]); Rounds; --Rounds) {
    auto M = Shared.withContextDo(
        [&](LLVMContext *Ctx) { return optimized(Arguments[1], *Ctx); });
    if (!Tags && M->getNamedMetadata("llvm.carry"))
      Tags = Check(JITTags::attach(JIT->getObjLinkingLayer()));
    ResourceTrackerSP Code = JIT->getMainJITDylib().createResourceTracker();
    Check(JIT->addIRModule(Code, {std::move(M), Shared}));
    Check(JIT->lookup("sum"));
    if (Tags && Tags->find("ir.id").empty())
      Check(createStringError("the code has no tags"));
    Check(Code->remove());
  }
  rusage Used;
  getrusage(RUSAGE_SELF, &Used);
  outs() << sys::Process::GetMallocUsage() << ' ' << Used.ru_maxrss * 1024
         << '\n';
}
