// Makes each indirect call check the type of its target, on x86-64.
//
// An IR pass writes a hash of each function's type before its entry, and tags
// each indirect call with the hash that it expects. A machine pass then puts
// this before the call:
//
//     cmpl $HASH, -4(%target)
//     jne  trap
//
// Each function that is called through a pointer must be compiled with it.

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineTagScope.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/CodeGen/TagIndex.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/X86/X86InstrBuilder.h"
#include "llvm/Target/X86/X86InstrInfo.h"

using namespace llvm;

namespace {

constexpr StringLiteral TypeKind = "call.type";

ConstantInt *hashOf(FunctionType *Signature) {
  std::string Text;
  raw_string_ostream(Text) << *Signature;
  return ConstantInt::get(Type::getInt32Ty(Signature->getContext()),
                          uint32_t(xxh3_64bits(Text)));
}

struct GiveTypes : PassInfoMixin<GiveTypes> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    addCarriedKind(M, TypeKind);
    for (Function &F : M) {
      // Another file may take the address of a function that it can see.
      if (!F.isDeclaration() && (F.hasAddressTaken() || !F.hasLocalLinkage()))
        F.setPrefixData(hashOf(F.getFunctionType()));
      for (Instruction &I : instructions(F))
        // ThinLTO runs this pass a second time, in the link.
        if (auto *Call = dyn_cast<CallBase>(&I);
            Call && Call->isIndirectCall() && !I.hasMetadata(TypeKind))
          Call->setMetadata(TypeKind,
                            MDNode::get(M.getContext(),
                                        ConstantAsMetadata::get(
                                            hashOf(Call->getFunctionType()))));
    }
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

/// Makes the call read its target from a register, so that memory cannot change
/// it after the check. R11 is free at a call, and holds no argument.
Register loadTarget(MachineInstr &Call, const TargetInstrInfo &TII) {
  bool IsTail = Call.getOpcode() == X86::TCRETURNmi64;
  if (!IsTail && Call.getOpcode() != X86::CALL64m)
    return Call.getOperand(0).getReg();

  MachineInstrBuilder Load =
      BuildMI(*Call.getParent(), Call, Call.getDebugLoc(),
              TII.get(X86::MOV64rm), X86::R11);
  for (unsigned Index = 0; Index != X86::AddrNumOperands; ++Index)
    Load.add(Call.getOperand(Index));
  for (unsigned Index = 1; Index != X86::AddrNumOperands; ++Index)
    Call.removeOperand(1);
  Call.getOperand(0).ChangeToRegister(X86::R11, /*isDef=*/false);
  Call.setDesc(TII.get(IsTail ? X86::TCRETURNri64 : X86::CALL64r));
  Call.dropMemRefs(*Call.getMF());
  return X86::R11;
}

void insertCheck(MachineInstr &Call, int32_t Hash) {
  MachineBasicBlock &Block = *Call.getParent();
  MachineFunction &MF = *Block.getParent();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  const DebugLoc &Loc = Call.getDebugLoc();
  // The new code gets the call's tags, so llvm-tags shows what it checks.
  MachineTagScope Scope(MF, Call.getTags());

  MachineBasicBlock *Trap = MF.CreateMachineBasicBlock();
  MF.push_back(Trap);
  BuildMI(Trap, Loc, TII.get(X86::TRAP));

  Register Target = loadTarget(Call, TII);
  addRegOffset(BuildMI(Block, Call, Loc, TII.get(X86::CMP32mi)), Target,
               /*isKill=*/false, -4)
      .addImm(Hash);
  MachineInstr *Jump = BuildMI(Block, Call, Loc, TII.get(X86::JCC_1))
                           .addMBB(Trap)
                           .addImm(X86::COND_NE);
  Block.splitAt(*Jump);
  Block.addSuccessor(Trap, BranchProbability::getZero());
}

struct CheckCalls : MachineFunctionPass {
  static inline char ID = 0;
  CheckCalls() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    bool HasChanged = false;
    for (MachineInstr *Call : TagIndex(MF).find(TypeKind)) {
      // The optimizer may have found the target, and made the call direct.
      if (!Call->isCall() || !Call->getOperand(0).isReg())
        continue;
      SmallVector<MDNode *> Types(Call->getTags().nodes(TypeKind));
      if (Types.size() != 1) {
        MF.getFunction().getContext().emitError(
            "calls of two types were merged in " + MF.getName());
        continue;
      }
      auto *Hash = mdconst::extract<ConstantInt>(Types[0]->getOperand(0));
      insertCheck(*Call, Hash->getSExtValue());
      HasChanged = true;
    }
    return HasChanged;
  }
};

// After registers are chosen, and before calls that look alike are merged.
RegisterTargetPassConfigCallback Placement([](TargetMachine &,
                                              legacy::PassManagerBase &,
                                              TargetPassConfig *Config) {
  insertPassAfter(*Config, "prologepilog", [] { return new CheckCalls; });
});

void addIRPass(PassBuilder &Builder) {
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(GiveTypes());
      });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "CallCheck", "1", addIRPass};
}
