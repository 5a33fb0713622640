// A machine pass that nobody has reviewed. The function's name says what it
// does to the store that has the kind `a`.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineTagScope.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

static void rebuild(MachineInstr &MI) {
  auto New = BuildMI(*MI.getParent(), MI, DebugLoc(), MI.getDesc());
  for (MachineOperand &Operand : MI.explicit_operands())
    New.add(Operand);
  MI.eraseFromParent();
}

static void meddle(MachineFunction &MF, MachineInstr &MI) {
  constexpr unsigned Displacement = 3;
  StringRef How = MF.getName();
  MachineBasicBlock &Entry = MF.front(), &Own = *MI.getParent();
  if (How == "displace") {
    MI.getOperand(Displacement).setOffset(8);
  } else if (How.starts_with("hoist")) {
    Entry.splice(Entry.begin(), &Own, MI);
  } else if (How == "sink") {
    MachineBasicBlock &Below = **Own.succ_begin();
    Below.splice(Below.begin(), &Own, MI);
  } else if (How == "unguard") {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    TII.removeBranch(Entry);
    Entry.removeSuccessor(&MF.back(), true);
  } else if (How == "rebuild") {
    rebuild(MI);
  } else if (How == "rebuild_in_a_scope") {
    MachineRewriteScope Scope(MI);
    rebuild(MI);
  }
}

namespace {
struct Meddle : MachineFunctionPass {
  static inline char ID = 0;
  Meddle() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.mayStore() && MI.getTags().contains("a")) {
          meddle(MF, MI);
          return false;
        }
    return false;
  }
};
} // namespace

static RegisterPass<Meddle> Registration("meddle", "Meddle");
