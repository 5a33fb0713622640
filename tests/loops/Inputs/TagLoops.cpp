// One function pass tags each loop with its header's name, and one prints tags.
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopTags.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {
struct TagLoops : PassInfoMixin<TagLoops> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    LLVMContext &Ctx = F.getContext();
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
      addLoopTag(*L, "loop",
                 MDNode::get(Ctx, MDString::get(Ctx, L->getName())));
    return PreservedAnalyses::all();
  }
};

struct ListLoops : PassInfoMixin<ListLoops> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
      outs() << F.getName() << " " << L->getName() << " has";
      for (MDNode *Node : getLoopTags(*L).nodes("loop"))
        outs() << " " << cast<MDString>(Node->getOperand(0))->getString();
      if (findOptionMDForLoop(L, "llvm.loop.tag"))
        outs() << " in its ID";
      outs() << "\n";
    }
    return PreservedAnalyses::all();
  }
};

bool addPass(StringRef Name, FunctionPassManager &Passes,
             ArrayRef<PassBuilder::PipelineElement>) {
  if (Name == "tag-loops")
    Passes.addPass(TagLoops());
  else if (Name == "list-loops")
    Passes.addPass(ListLoops());
  else
    return false;
  return true;
}
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "TagLoops", "1",
          [](PassBuilder &B) { B.registerPipelineParsingCallback(addPass); }};
}
