// Prints what the API says of some IDs, in IR and in machine code.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/CodeGen/TagIndex.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StableIDs.h"

using namespace llvm;

namespace {

struct Find : MachineFunctionPass {
  static inline char ID = 0;
  Find() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    Module &M = *MF.getFunction().getParent();
    StableIDIndex Index(M);
    TagIndex Code(MF);
    for (uint64_t Wanted :
         {uint64_t(1), uint64_t(2), uint64_t(3), UINT64_MAX}) {
      outs() << Wanted << ":";
      for (Instruction *I : Index.find(Wanted)) {
        outs() << " " << I->getOpcodeName();
        if (std::optional<unsigned> Copy = getCopyNumber(*I, Wanted))
          outs() << "#" << *Copy;
      }
      for (MachineInstr *MI :
           Code.find(StableIDKind, getStableIDNode(M.getContext(), Wanted)))
        outs() << " code(" << getStableIDs(MI->getTags()).size() << ")";
      outs() << "\n";
    }
    return false;
  }
};

RegisterTargetPassConfigCallback Add([](TargetMachine &,
                                        legacy::PassManagerBase &,
                                        TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new Find; });
});

} // namespace
