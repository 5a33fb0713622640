// An IR pass that tags every indirect call, and a machine pass that finds them.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/CodeGen/TagIndex.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

constexpr StringLiteral TagKind = "indirect.call";

struct TagIndirectCalls : PassInfoMixin<TagIndirectCalls> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    addCarriedKind(M, TagKind);
    LLVMContext &Ctx = M.getContext();
    MDBuilder Builder(Ctx);
    for (Function &F : M) {
      unsigned Count = 0;
      for (Instruction &I : instructions(F)) {
        auto *Call = dyn_cast<CallBase>(&I);
        if (!Call || !Call->isIndirectCall())
          continue;
        Constant *Number = ConstantInt::get(Type::getInt32Ty(Ctx), Count++);
        I.setMetadata(TagKind,
                      MDNode::get(Ctx, {Builder.createString(F.getName()),
                                        Builder.createConstant(Number)}));
      }
    }
    return PreservedAnalyses::all();
  }
};

struct ListIndirectCalls : MachineFunctionPass {
  static inline char ID = 0;
  ListIndirectCalls() : MachineFunctionPass(ID) {}
  StringRef getPassName() const override { return "List indirect calls"; }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    // The moves of a call's arguments have its tag too.
    for (MachineInstr *MI :
         TagIndex(MF).find(TagKind, nullptr, InstrClass::Call))
      for (MDNode *Node : MI->getTags().nodes(TagKind))
        outs() << "call "
               << mdconst::extract<ConstantInt>(Node->getOperand(1))->getValue()
               << " of " << cast<MDString>(Node->getOperand(0))->getString()
               << " is a " << TII.getName(MI->getOpcode()) << "\n";
    return false;
  }
};

RegisterTargetPassConfigCallback AddMachinePass([](TargetMachine &,
                                                   legacy::PassManagerBase &,
                                                   TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new ListIndirectCalls; });
});

bool addIRPass(StringRef Name, ModulePassManager &Passes,
               ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "tag-indirect-calls")
    return false;
  Passes.addPass(TagIndirectCalls());
  return true;
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "IndirectCalls", "1",
          [](PassBuilder &B) { B.registerPipelineParsingCallback(addIRPass); }};
}
