// A pass that nobody has reviewed. The function's name says what it does to the
// instruction that has the kind `a`.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

static void rebuild(Instruction &I) {
  auto &Load = cast<LoadInst>(I);
  Value *New =
      IRBuilder<>(&I).CreateLoad(I.getType(), Load.getPointerOperand());
  I.replaceAllUsesWith(New);
  I.eraseFromParent();
}

static void meddle(Function &F, Instruction &I) {
  StringRef How = F.getName();
  Value *Other = F.getArg(F.arg_size() - 1);
  if (How.starts_with("first_operand")) {
    I.setOperand(0, Other);
  } else if (How == "second_operand") {
    I.setOperand(1, Other);
  } else if (How.starts_with("hoist")) {
    I.moveBefore(F.getEntryBlock().begin());
    if (How == "hoist_and_vouch")
      carry::keepClaims(I);
  } else if (How == "clone") {
    I.clone()->insertBefore(I.getIterator());
  } else if (How == "copy_metadata") {
    IRBuilder<>(&I).CreateLoad(I.getType(), Other)->copyMetadata(I);
  } else if (How == "rebuild") {
    rebuild(I);
  } else if (How == "rebuild_in_a_scope") {
    IRTagScope Scope(I);
    rebuild(I);
  } else if (How == "erase") {
    I.eraseFromParent();
  } else if (How == "reuse") {
    I.replaceAllUsesWith(&F.getEntryBlock().front());
    I.eraseFromParent();
  } else if (How == "instrument") {
    Instruction *End = SplitBlockAndInsertIfThen(Other, &I, false);
    IRTagScope Added(F.getContext());
    IRBuilder<>(End).CreateCall(F.getParent()->getFunction("report"));
  } else if (How == "attach") {
    I.setMetadata("checked", MDNode::get(F.getContext(), {}));
  }
}

namespace {
struct Meddle : PassInfoMixin<Meddle> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    for (Instruction &I : instructions(F))
      if (I.getMetadata("a")) {
        meddle(F, I);
        break;
      }
    return PreservedAnalyses::all();
  }
};
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Meddle", "1", [](PassBuilder &B) {
            B.registerPipelineParsingCallback(
                [](StringRef Name, FunctionPassManager &Passes,
                   ArrayRef<PassBuilder::PipelineElement>) {
                  if (Name == "meddle")
                    Passes.addPass(Meddle());
                  return Name == "meddle";
                });
          }};
}
