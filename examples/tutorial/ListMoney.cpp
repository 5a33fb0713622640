// A machine pass that prints each instruction with a tag of the kind "money".

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/CodeGen/TagIndex.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {
struct ListMoney : MachineFunctionPass {
  static inline char ID = 0;
  ListMoney() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    for (MachineInstr *MI : TagIndex(MF).find("money"))
      for (MDNode *Node : MI->getTags().nodes("money"))
        errs() << MF.getName() << ": " << TII.getName(MI->getOpcode())
               << " has " << cast<MDString>(Node->getOperand(0))->getString()
               << "\n";
    return false;
  }
};

RegisterTargetPassConfigCallback AddPass([](TargetMachine &,
                                            legacy::PassManagerBase &,
                                            TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new ListMoney; });
});
} // namespace

// -fpass-plugin asks for this, though there is no IR pass to register.
extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ListMoney", "1", [](PassBuilder &) {}};
}
