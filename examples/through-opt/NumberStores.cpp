// Numbers each store through a pointer, before the optimizer has run.

#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

struct NumberStores : PassInfoMixin<NumberStores> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    addCarriedKind(M, "store");
    LLVMContext &Ctx = M.getContext();
    MDBuilder Builder(Ctx);
    for (Function &F : M) {
      unsigned Count = 0;
      for (Instruction &I : instructions(F)) {
        auto *Store = dyn_cast<StoreInst>(&I);
        if (!Store || isa<AllocaInst>(Store->getPointerOperand()))
          continue;
        Constant *Number = ConstantInt::get(Type::getInt32Ty(Ctx), Count++);
        I.setMetadata("store",
                      MDNode::get(Ctx, {Builder.createString(F.getName()),
                                        Builder.createConstant(Number)}));
      }
    }
    return PreservedAnalyses::all();
  }
};

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "NumberStores", "1", [](PassBuilder &PB) {
            PB.registerPipelineStartEPCallback(
                [](ModulePassManager &Passes, OptimizationLevel) {
                  Passes.addPass(NumberStores());
                });
          }};
}
