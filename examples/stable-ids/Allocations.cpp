// A pass that logs the ID of each allocation, and one that reads such a log.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StableIDs.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include <fstream>
#include <map>

using namespace llvm;

namespace {

bool isAllocation(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && is_contained({"malloc", "calloc"}, Callee->getName());
}

struct LogAllocations : PassInfoMixin<LogAllocations> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    IRBuilder<> Builder(M.getContext());
    FunctionCallee Log = M.getOrInsertFunction("log_id", Builder.getVoidTy(),
                                               Builder.getInt64Ty());
    for (Function &F : M)
      for (Instruction &I : instructions(F)) {
        if (!isAllocation(I))
          continue;
        Builder.SetInsertPoint(&I);
        for (uint64_t ID : getStableIDs(I))
          Builder.CreateCall(Log, Builder.getInt64(ID));
      }
    return PreservedAnalyses::none();
  }
};

struct ReadLog : PassInfoMixin<ReadLog> {
  std::string Path;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    std::ifstream Log(Path);
    std::map<uint64_t, unsigned> Counts;
    for (uint64_t ID; Log >> ID;)
      ++Counts[ID];
    if (!Log.eof())
      M.getContext().emitError(Path + " is not a readable list of IDs");

    StableIDIndex Index(M);
    for (auto [ID, Count] : Counts)
      for (Instruction *I : Index.find(ID))
        outs() << Count << "x in " << I->getFunction()->getName() << ":" << *I
               << "\n";
    return PreservedAnalyses::all();
  }
};

bool parsePass(StringRef Name, ModulePassManager &Passes,
               ArrayRef<PassBuilder::PipelineElement>) {
  if (!Name.consume_front("read-log<") || !Name.consume_back(">"))
    return false;
  Passes.addPass(ReadLog{{}, Name.str()});
  return true;
}

void registerPasses(PassBuilder &B) {
  // With -assign-ids, the IDs are there before a plugin's first pass runs.
  B.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LogAllocations());
      });
  B.registerPipelineParsingCallback(parsePass);
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Allocations", "1", registerPasses};
}
