#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace {
struct ListTags : MachineFunctionPass {
  static inline char ID;
  ListTags() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    for (const MachineInstr &MI : MF.front())
      if (!MI.getTags().nodes("my.tag").empty())
        outs() << "plugin: my.tag on " << TII.getName(MI.getOpcode()) << '\n';
    return false;
  }
};
} // namespace

static RegisterTargetPassConfigCallback Register([](TargetMachine &,
                                                    legacy::PassManagerBase &,
                                                    TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new ListTags; });
});
