// Replaces one load in a way that no rule can follow: in another place, with
// another register, and with no memory operand.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace {
struct Forgetful : MachineFunctionPass {
  static inline char ID = 0;
  Forgetful() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineBasicBlock &MBB = MF.front();
    MachineInstr &Load = *find_if(MBB, [](MachineInstr &MI) {
      return MI.mayLoad() && MI.getOperand(4).getImm() == 617;
    });
    MachineRegisterInfo &MRI = MF.getRegInfo();
    Register Old = Load.getOperand(0).getReg();
    Register New = MRI.cloneVirtualRegister(Old);
    auto Hoisted = BuildMI(MBB, ++MBB.begin(), DebugLoc(), Load.getDesc(), New);
    for (MachineOperand &Operand : Load.explicit_uses())
      Hoisted.add(Operand);
    MRI.use_begin(Old)->setReg(New);
    Load.eraseFromParent();
    return true;
  }
};
} // namespace

static RegisterPass<Forgetful> Registration("forgetful", "Forgetful");
