//===- IfConversionPasses.cpp - The passes of forced if-conversion --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IfConversionSteps.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Throughline/Features/IfConversion/Hooks.h"

using namespace llvm;

namespace llvm {
void initializeForceIfConvertPass(PassRegistry &);
void initializeRepeatIfConvertPass(PassRegistry &);
void initializeCheckIfConvertPass(PassRegistry &);
} // namespace llvm

static const TargetMachine &targetOf(const Pass &P) {
  return P.getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
}

namespace {

struct ForceIfConvert : FunctionPass {
  static inline char ID = 0;
  ForceIfConvert() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }

  bool runOnFunction(Function &F) override {
    return ifconvert::convertRequested(F, targetOf(*this));
  }
};

struct RepeatIfConvert : FunctionPass {
  static inline char ID = 0;
  RepeatIfConvert() : FunctionPass(ID) {}

  // Otherwise every function's tree would be computed once more.
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.addPreserved<DominatorTreeWrapperPass>();
  }

  bool runOnFunction(Function &F) override {
    if (!ifconvert::convertAgain(F, targetOf(*this)))
      return false;
    if (auto *Tree = getAnalysisIfAvailable<DominatorTreeWrapperPass>())
      Tree->getDomTree().recalculate(F);
    return true;
  }
};

struct CheckIfConvert : MachineFunctionPass {
  static inline char ID = 0;
  CheckIfConvert() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    ifconvert::warnOfSplitLoops(MF);
    return false;
  }
};

} // namespace

INITIALIZE_PASS(ForceIfConvert, "force-if-convert", "Force If-Conversion",
                false, false)
INITIALIZE_PASS(RepeatIfConvert, "repeat-if-convert",
                "Repeat Forced If-Conversion", false, false)
INITIALIZE_PASS(CheckIfConvert, "check-if-convert",
                "Check Forced If-Conversion", false, false)

FunctionPass *llvm::createForceIfConvertPass() { return new ForceIfConvert; }
FunctionPass *llvm::createRepeatIfConvertPass() { return new RepeatIfConvert; }
FunctionPass *llvm::createCheckIfConvertPass() { return new CheckIfConvert; }

void llvm::initializeIfConversionPasses(PassRegistry &Registry) {
  initializeForceIfConvertPass(Registry);
  initializeRepeatIfConvertPass(Registry);
  initializeCheckIfConvertPass(Registry);
}
