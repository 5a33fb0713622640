// Rewrites that hide from the tracker which instruction they replace.
#include "llvm/IR/IRBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {
struct Forgetful : PassInfoMixin<Forgetful> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    BasicBlock &Entry = F.getEntryBlock();
    auto *Store = cast<StoreInst>(&Entry.front());
    Instruction *Product = Store->getNextNode();
    Instruction *Return = Entry.getTerminator();

    IRBuilder<> Builder(Return);
    Builder.CreateStore(Store->getValueOperand(), Store->getPointerOperand());
    Return->setOperand(0, Builder.CreateShl(Product->getOperand(0), 1));
    Store->eraseFromParent();
    Product->eraseFromParent();
    return PreservedAnalyses::none();
  }
};
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Forgetful", "1", [](PassBuilder &B) {
            B.registerPipelineStartEPCallback([](ModulePassManager &Passes,
                                                 OptimizationLevel) {
              Passes.addPass(createModuleToFunctionPassAdaptor(Forgetful()));
            });
          }};
}
