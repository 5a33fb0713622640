// Replaces the second store again and again, each time as if in a new pass.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineTagHooks.h"

using namespace llvm;

namespace {
struct ManyRewrites : MachineFunctionPass {
  static inline char ID = 0;
  ManyRewrites() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineBasicBlock &MBB = MF.front();
    MachineInstr &First =
        *find_if(MBB, [](MachineInstr &MI) { return MI.mayStore(); });
    for (unsigned Pass = 0; Pass != 1 << 16; ++Pass) {
      MachineInstr &Old = *First.getNextNode();
      auto New = BuildMI(MBB, Old, DebugLoc(), Old.getDesc());
      for (MachineOperand &Operand : Old.explicit_operands())
        New.add(Operand);
      Old.eraseFromParent();
      carry::endPass(*MF.getTagTracker(), *this, /*Changed=*/true);
    }
    return true;
  }
};
} // namespace

static RegisterPass<ManyRewrites> Registration("many-rewrites", "Rewrites");
