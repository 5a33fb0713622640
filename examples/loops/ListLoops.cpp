// A machine pass that prints the size and the tags of each tagged loop.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineLoopTags.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/IR/Constants.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

void printValues(const MDNode &Node) {
  for (const MDOperand &Value : Node.operands())
    if (auto *Text = dyn_cast<MDString>(Value))
      outs() << " " << Text->getString();
    else
      outs() << " " << mdconst::extract<ConstantInt>(Value)->getValue();
}

struct ListLoops : MachineFunctionPass {
  static inline char ID = 0;
  ListLoops() : MachineFunctionPass(ID) {}
  StringRef getPassName() const override { return "List tagged loops"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    auto &Loops = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
    for (MachineLoop *Loop : Loops.getLoopsInPreorder())
      for (CarriedTag Tag : getLoopTags(*Loop).tags()) {
        outs() << MF.getName() << ": a loop of " << Loop->getNumBlocks()
               << " block(s) has " << Tag.Kind;
        printValues(*Tag.Node);
        outs() << "\n";
      }
    return false;
  }
};

RegisterTargetPassConfigCallback AddMachinePass([](TargetMachine &,
                                                   legacy::PassManagerBase &,
                                                   TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new ListLoops; });
});

} // namespace

// -fpass-plugin asks for this, though there is no IR pass to register.
extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ListLoops", "1", [](PassBuilder &) {}};
}
