// Does one thing to an instruction for each kind of tag that it has.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineTagScope.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace {
void buildEqual(MachineInstr &MI, MachineInstr *Before = nullptr) {
  auto New =
      BuildMI(*MI.getParent(), Before ? *Before : MI, DebugLoc(), MI.getDesc());
  for (MachineOperand &Operand : MI.explicit_operands())
    New.add(Operand);
}

struct UseTags : MachineFunctionPass {
  static inline char ID = 0;
  UseTags() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    LLVMContext &Ctx = MF.getFunction().getContext();
    Constant *Number = ConstantInt::get(Type::getInt64Ty(Ctx), 42);
    MDNode *Made = MDNode::get(Ctx, {ConstantAsMetadata::get(Number), nullptr,
                                     MDString::get(Ctx, "made")});
    for (MachineInstr &MI : make_early_inc_range(MF.front())) {
      TagSet Tags = MI.getTags();
      if (Tags.contains("a")) {
        MI.addTag("new", Made);
      } else if (Tags.contains("b")) {
        MI.dropTags("b");
      } else if (Tags.contains("c")) {
        buildEqual(MI);
        MI.eraseFromParent();
      } else if (Tags.contains("d")) {
        MachineTagScope Scope(MF, Tags);
        buildEqual(MI);
      } else if (Tags.contains("e")) {
        buildEqual(*MI.getPrevNode(), &MI);
        MI.eraseFromParent();
      }
    }
    return true;
  }
};
} // namespace

static RegisterPass<UseTags> Registration("use-tags", "Use tags");
