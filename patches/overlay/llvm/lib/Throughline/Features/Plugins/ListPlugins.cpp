//===- ListPlugins.cpp - Notes the machine plugins in a module ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PluginList.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Throughline/Features/Plugins/Hooks.h"

using namespace llvm;

namespace {
struct ListPluginsPass : PassInfoMixin<ListPluginsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    LLVMContext &Ctx = M.getContext();
    NamedMDNode *List = M.getOrInsertNamedMetadata(PluginListName);
    for (const MachinePlugin &Plugin : getMachinePlugins()) {
      MDNode *Entry = MDNode::get(Ctx, {MDString::get(Ctx, Plugin.FileName),
                                        MDString::get(Ctx, Plugin.Hash)});
      if (!is_contained(List->operands(), Entry))
        List->addOperand(Entry);
    }
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};
} // namespace

void llvm::registerPluginList(PassBuilder &PB) {
  PB.registerOptimizerLastEPCallback([](ModulePassManager &Passes,
                                        OptimizationLevel,
                                        ThinOrFullLTOPhase Phase) {
    if (Phase != ThinOrFullLTOPhase::ThinLTOPostLink &&
        !getMachinePlugins().empty())
      Passes.addPass(ListPluginsPass());
  });
}
