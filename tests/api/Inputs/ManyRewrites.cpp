// Puts an untagged store beside the first, then replaces the first again and
// again, each time as if in a new pass.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Throughline/Core/MachineTagHooks.h"

using namespace llvm;

namespace {
struct ManyRewrites : MachineFunctionPass {
  static inline char ID = 0;
  ManyRewrites() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineBasicBlock &MBB = MF.front();
    auto CopyBefore = [&](MachineInstr &MI) {
      auto New = BuildMI(MBB, MI, DebugLoc(), MI.getDesc());
      for (MachineOperand &Operand : MI.explicit_operands())
        New.add(Operand);
      return New.getInstr();
    };
    MachineInstr *Store =
        &*find_if(MBB, [](MachineInstr &MI) { return MI.mayStore(); });
    CopyBefore(*Store);
    for (unsigned Pass = 0; Pass != 1 << 16; ++Pass) {
      carry::endPass(*MF.getTagTracker(), *this, /*Changed=*/true);
      std::exchange(Store, CopyBefore(*Store))->eraseFromParent();
    }
    return true;
  }
};
} // namespace

static RegisterPass<ManyRewrites> Registration("many-rewrites", "Rewrites");
