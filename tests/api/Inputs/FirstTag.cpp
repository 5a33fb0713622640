// Gives a function its first tag, in the way that the function's name says.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineTagScope.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {
MachineInstr *buildLike(MachineInstr &MI) {
  auto New = BuildMI(*MI.getMF(), DebugLoc(), MI.getDesc());
  for (MachineOperand &Operand : MI.explicit_operands())
    New.add(Operand);
  return New;
}

struct FirstTag : MachineFunctionPass {
  static inline char ID = 0;
  FirstTag() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    const Module &M = *MF.getFunction().getParent();
    TagSet Tags = TagSet::get(M, "a", MDNode::get(M.getContext(), {}));
    MachineInstr &Old =
        *find_if_not(MF.front(), std::mem_fn(&MachineInstr::isCopy));
    auto Replace = [&](MachineInstr *New) {
      MF.front().insert(Old, New);
      Old.eraseFromParent();
    };
    if (MF.getName() == "set") {
      Old.setTags(Tags);
    } else if (MF.getName() == "add") {
      Old.addTags(Tags);
    } else if (MF.getName() == "merge") {
      MachineInstr *Equal = buildLike(Old);
      Equal->setTags(Tags);
      Old.mergeTags(*Equal);
      MF.deleteMachineInstr(Equal);
    } else if (MF.getName() == "scope") {
      MachineTagScope Scope(MF, Tags);
      Replace(buildLike(Old));
    } else if (MF.getName() == "insert") {
      MachineInstr *New = buildLike(Old);
      New->setTags(Tags);
      Replace(New);
    }
    return true;
  }
};
} // namespace

static RegisterTargetPassConfigCallback Register([](TargetMachine &,
                                                    legacy::PassManagerBase &,
                                                    TargetPassConfig *Config) {
  insertPassBefore(*Config, "peephole-opt", [] { return new FirstTag; });
});
