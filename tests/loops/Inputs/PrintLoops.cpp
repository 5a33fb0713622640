// Prints the tree of machine loops with their tags, then the removed loops.
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineLoopTags.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static StringRef textOf(const CarriedTag &Tag) {
  return cast<MDString>(Tag.Node->getOperand(0))->getString();
}

static std::string describe(const MachineLoop &L) {
  std::string Text = "(";
  for (const CarriedTag &Tag : getLoopTags(L).tags())
    Text += textOf(Tag);
  for (const MachineLoop *Inner : L)
    Text += describe(*Inner);
  return Text + ")";
}

namespace {
struct PrintLoops : MachineFunctionPass {
  static inline char ID;
  PrintLoops() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    outs() << MF.getName() << ":";
    for (MachineLoop *L : getAnalysis<MachineLoopInfoWrapperPass>().getLI())
      outs() << " " << describe(*L);
    for (const RemovedLoop &L : getRemovedLoops(*MF.getFunction().getParent()))
      if (L.Function == MF.getName())
        outs() << " " << textOf(L.Tag) << " removed by " << L.Pass;
    outs() << "\n";
    return false;
  }
};
} // namespace

static RegisterTargetPassConfigCallback Register([](TargetMachine &,
                                                    legacy::PassManagerBase &,
                                                    TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new PrintLoops; });
});
