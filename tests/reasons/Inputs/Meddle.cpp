// Tags the prologue, drops the tags of each store, and puts a fence before it.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineReasonScope.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/X86/X86InstrInfo.h"

using namespace llvm;

namespace {
struct Meddle : MachineFunctionPass {
  static inline char ID;
  Meddle() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    MachineBasicBlock &Block = MF.front();
    Block.front().addTag("b", MDNode::get(MF.getFunction().getContext(), {}));
    MachineReasonScope Reason(MF, "fence");
    for (MachineInstr &MI : Block)
      if (MI.getOpcode() == X86::MOV32mi) {
        MI.dropTags();
        BuildMI(Block, MI, DebugLoc(), TII.get(X86::LFENCE));
      }
    return true;
  }
};
} // namespace

static RegisterTargetPassConfigCallback Register([](TargetMachine &,
                                                    legacy::PassManagerBase &,
                                                    TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new Meddle; });
});
