// An IR pass and a machine pass that say that they run.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {
cl::opt<std::string> Greeting("greeting");

struct InIR : PassInfoMixin<InIR> {
  PreservedAnalyses run(Module &, ModuleAnalysisManager &) {
    errs() << Greeting << " from IR\n";
    return PreservedAnalyses::all();
  }
};

struct InMachineCode : MachineFunctionPass {
  static inline char ID = 0;
  InMachineCode() : MachineFunctionPass(ID) {}
  bool runOnMachineFunction(MachineFunction &MF) override {
    errs() << Greeting << " from " << MF.getName() << "\n";
    return false;
  }
};

RegisterTargetPassConfigCallback Register([](TargetMachine &,
                                             legacy::PassManagerBase &,
                                             TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new InMachineCode; });
});

void addIRPass(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(InIR());
      });
}
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Announce", "1", addIRPass};
}
