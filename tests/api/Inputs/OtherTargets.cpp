// Rewrites that other targets make and X86 does not, each in a function of its
// name.

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Core/DAGTagHooks.h"

using namespace llvm;

namespace {
/// A DAG whose root is being combined. It prints the kinds of a node.
class Combine {
  MachineFunction &MF;
  OptimizationRemarkEmitter Remarks{&MF.getFunction()};

public:
  SelectionDAG DAG{MF.getTarget(), CodeGenOptLevel::Default};
  SDValue X;

  Combine(MachineFunction &MF, MachineModuleInfo &MMI) : MF(MF) {
#if LLVM_VERSION_MAJOR < 23
    DAG.init(MF, Remarks, nullptr, nullptr, nullptr, nullptr, nullptr, MMI,
             nullptr);
#else
    DAG.init(MF, Remarks, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
             MMI, nullptr);
#endif
    X = DAG.getCopyFromReg(DAG.getEntryNode(), {}, Register::index2VirtReg(0),
                           MVT::i32);
  }

  SDValue make(unsigned Opcode, ArrayRef<SDValue> Inputs, StringRef Kind) {
    SDValue Node = DAG.getNode(Opcode, {}, MVT::i32, Inputs);
    const Module &M = *MF.getFunction().getParent();
    Node->setTags(TagSet::get(M, Kind, MDNode::get(M.getContext(), {})));
    return Node;
  }

  void check(StringRef Name, SDValue Root, function_ref<SDValue()> Rewrite) {
    SDValue Result;
    {
      carry::DAGTagScope Scope(DAG, carry::DAGStage::Combine, Root.getNode(),
                               {});
      Result = Rewrite();
    }
    errs() << Name << ':';
    for (const CarriedTag &Tag : Result->getTags().tags())
      errs() << ' ' << Tag.Kind;
    errs() << '\n';
  }
};

void rewriteNodes(MachineFunction &MF, MachineModuleInfo &MMI) {
  Combine C(MF, MMI);
  SelectionDAG &DAG = C.DAG;
  SDValue X = C.X, Inner = C.make(ISD::BSWAP, X, "a");

  SDValue One = C.make(ISD::CTLZ, Inner, "b");
  C.check("one operand", One,
          [&] { return SDValue(DAG.UpdateNodeOperands(One.getNode(), X), 0); });

  SDValue Three = C.make(ISD::FSHL, {Inner, X, X}, "b");
  C.check("three operands", Three, [&] {
    return SDValue(DAG.UpdateNodeOperands(Three.getNode(), {X, X, X}), 0);
  });

  SDValue From[] = {C.make(ISD::ABS, Inner, "b"), C.make(ISD::CTPOP, X, "c")};
  C.check("several values", From[0], [&] {
    SDValue To[] = {DAG.getNode(ISD::MUL, {}, MVT::i32, X, X),
                    DAG.getNode(ISD::PARITY, {}, MVT::i32, X)};
    DAG.ReplaceAllUsesOfValuesWith(From, To, 2);
    return To[1];
  });
}

/// The new block gets the memory of the erased one, and none of its history.
void replaceBlock(MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  MachineBasicBlock &Old = *std::next(MF.begin()), &End = MF.back();
  TII.removeBranch(Old);
  Old.removeSuccessor(&End);
  Old.eraseFromParent();
  MachineBasicBlock *New = MF.CreateMachineBasicBlock();
  MF.insert(End.getIterator(), New);
  New->addSuccessor(&End);
  TII.insertUnconditionalBranch(*New, &End, DebugLoc());
}

struct OtherTargets : MachineFunctionPass {
  static inline char ID = 0;
  OtherTargets() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (MF.getName() == "nodes")
      rewriteNodes(MF, getAnalysis<MachineModuleInfoWrapperPass>().getMMI());
    else if (MF.getName() == "bundled")
      finalizeBundle(MF.front(), MF.front().instr_begin(),
                     std::prev(MF.front().instr_end()));
    else if (MF.getName() == "replaced_block")
      replaceBlock(MF);
    return true;
  }
};

RegisterPass<OtherTargets> Registration("other-targets", "Rewrites");

RegisterTargetPassConfigCallback SinksAndFolds([](TargetMachine &,
                                                  legacy::PassManagerBase &,
                                                  TargetPassConfig *Config) {
  Config->setEnableSinkAndFold(true);
});
} // namespace
