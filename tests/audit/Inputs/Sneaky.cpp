// Rewrites after which the tracker sees nothing wrong. The function's name says
// which.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {
struct Sneaky : PassInfoMixin<Sneaky> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    Instruction &First = F.getEntryBlock().front();
    IRBuilder<> Builder(F.back().getTerminator());
    if (F.getName() == "still_there") {
      carry::discardTags(First);
    } else if (F.getName() == "late_load") {
      Builder.SetInsertPoint(&F.back().front());
      Instruction &Load = F.back().front();
      PHINode *Phi = Builder.CreatePHI(Load.getType(), 1);
      Load.replaceAllUsesWith(Phi);
      Load.eraseFromParent();
      Builder.SetInsertPoint(&First);
      Phi->addIncoming(Builder.CreateLoad(Phi->getType(), F.getArg(0)),
                       &F.getEntryBlock());
    } else {
      std::optional<IRTagScope> Added;
      if (F.getName() == "declared")
        Added.emplace(F.getContext());
      Builder.CreateStore(Builder.getInt8(7), F.getArg(0));
    }
    return PreservedAnalyses::none();
  }
};
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Sneaky", "1", [](PassBuilder &B) {
            B.registerPipelineStartEPCallback(
                [](ModulePassManager &Passes, OptimizationLevel) {
                  Passes.addPass(createModuleToFunctionPassAdaptor(Sneaky()));
                });
          }};
}
