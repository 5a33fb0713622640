// Reads the tags of each function's first instruction and of its loops a
// million times, and says by how much the heap grew.

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopTags.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace {
struct ManyReads : PassInfoMixin<ManyReads> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
    auto Read = [&] {
      TagSet Tags = TagSet::get(F.front().front());
      for (Loop *L : Loops)
        Tags = Tags.fusedWith(getLoopTags(*L)).without("a");
      return Tags;
    };
    size_t NumTags = Read().tags().size();
    size_t Before = sys::Process::GetMallocUsage();
    for (unsigned Count = 0; Count != 1000000; ++Count)
      Read();
    size_t Growth = sys::Process::GetMallocUsage() - Before;
    errs() << F.getName() << ": " << NumTags << " tags, " << Growth
           << " bytes\n";
    return PreservedAnalyses::all();
  }
};
} // namespace

static void registerPass(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "many-reads")
          Passes.addPass(ManyReads());
        return Name == "many-reads";
      });
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "many-reads", "1", registerPass};
}
