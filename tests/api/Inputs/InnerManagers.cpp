// Prints the file $MODULE after passes on loops, on cycles of the call graph
// and on machine code, from a PassBuilder that has no callbacks.

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/MachinePassManager.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

/// No hook sees this.
static PreservedAnalyses changeStore(Function &F, StringRef Name) {
  for (Instruction &I : instructions(F))
    if (isa<StoreInst>(I) && F.getName() == Name)
      I.setOperand(0, ConstantInt::get(I.getOperand(0)->getType(), 1));
  return PreservedAnalyses::all();
}

namespace {
struct OnLoop : PassInfoMixin<OnLoop> {
  PreservedAnalyses run(Loop &L, LoopAnalysisManager &,
                        LoopStandardAnalysisResults &, LPMUpdater &) {
    return changeStore(*L.getHeader()->getParent(), "loop");
  }
};

struct OnCycle : PassInfoMixin<OnCycle> {
  PreservedAnalyses run(LazyCallGraph::SCC &Cycle, CGSCCAnalysisManager &,
                        LazyCallGraph &, CGSCCUpdateResult &) {
    return changeStore(Cycle.begin()->getFunction(), "cycle");
  }
};

struct BuildTwo : PassInfoMixin<BuildTwo> {
  PreservedAnalyses run(MachineFunction &MF, MachineFunctionAnalysisManager &) {
    MF.push_back(MF.CreateMachineBasicBlock());
    Register Value =
        MF.getRegInfo().createGenericVirtualRegister(LLT::scalar(64));
    const MCInstrDesc &Read =
        MF.getSubtarget().getInstrInfo()->get(TargetOpcode::G_READCYCLECOUNTER);
    BuildMI(&MF.front(), DebugLoc(), Read, Value)
        ->addTag("a", MDNode::get(MF.getFunction().getContext(), {}));
    BuildMI(&MF.front(), DebugLoc(), Read, Value);
    return PreservedAnalyses::all();
  }
};

struct EraseFirst : PassInfoMixin<EraseFirst> {
  PreservedAnalyses run(MachineFunction &MF, MachineFunctionAnalysisManager &) {
    MF.front().front().eraseFromParent();
    errs() << "tags of the other: "
           << MF.front().front().getTags().tags().size() << '\n';
    return PreservedAnalyses::all();
  }
};
} // namespace

static void runAll(PassBuilder &) {
  LLVMContext Ctx;
  SMDiagnostic Failure;
  auto M = parseIRFile(getenv("MODULE"), Failure, Ctx);
  std::string Error;
  Triple X86("x86_64-linux");
  std::unique_ptr<TargetMachine> Target(
      TargetRegistry::lookupTarget(X86, Error)
          ->createTargetMachine(X86, "", "", {}, std::nullopt));
  M->setDataLayout(Target->createDataLayout());
  MachineModuleInfo Info(Target.get());

  MachineFunctionAnalysisManager OfMachine;
  LoopAnalysisManager OfLoops;
  FunctionAnalysisManager OfFunctions;
  CGSCCAnalysisManager OfCycles;
  ModuleAnalysisManager OfModule;
  PassBuilder Builder(Target.get());
  Builder.registerMachineFunctionAnalyses(OfMachine);
  Builder.registerLoopAnalyses(OfLoops);
  Builder.registerFunctionAnalyses(OfFunctions);
  Builder.registerCGSCCAnalyses(OfCycles);
  Builder.registerModuleAnalyses(OfModule);
  Builder.crossRegisterProxies(OfLoops, OfFunctions, OfCycles, OfModule,
                               &OfMachine);
  OfModule.registerPass([&] { return MachineModuleAnalysis(Info); });

  CGSCCPassManager OnCycles;
  OnCycles.addPass(OnCycle());
  LoopPassManager OnLoops;
  OnLoops.addPass(OnLoop());
  MachineFunctionPassManager OnMachine;
  OnMachine.addPass(BuildTwo());
  OnMachine.addPass(EraseFirst());
  FunctionPassManager OnFunction;
  OnFunction.addPass(createFunctionToLoopPassAdaptor(std::move(OnLoops)));
  OnFunction.addPass(
      createFunctionToMachineFunctionPassAdaptor(std::move(OnMachine)));
  ModulePassManager Passes;
  Passes.addPass(RequireAnalysisPass<MachineModuleAnalysis, Module>());
  Passes.addPass(createModuleToPostOrderCGSCCPassAdaptor(std::move(OnCycles)));
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(OnFunction)));
  Passes.run(*M, OfModule);
  outs() << *M;
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "InnerManagers", "1", runAll};
}
