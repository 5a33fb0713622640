//===- PluginPasses.cpp - Places for the passes of plugins ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/PluginPasses.h"
#include "llvm-c/Tags.h"
#include "llvm/Analysis/LoopTags.h"
#include "llvm/CodeGen/MachineLoopTags.h"
#include "llvm/IR/StableIDs.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Features/WholePrograms/Registry.h"

using namespace llvm;
using Place = PluginPassScope::Place;

/// A tool has only the files that something refers to, and only plugins call
/// these. One function keeps each file.
LLVM_ATTRIBUTE_USED static constexpr std::tuple
    KeptForPlugins(&LLVMAddTag, &LLVMAddLoopTag,
                   &RegisterWholeProgramPass::getAll, &addLoopTag,
                   &getStableIDNode,
                   static_cast<TagSet (*)(const MachineLoop &)>(&getLoopTags));

static thread_local PluginPassScope *Current = nullptr;

PluginPassScope::PluginPassScope(TargetPassConfig &Config, carry::Hook H)
    : Config(Config) {
  if (H)
    Current = this;
}

PluginPassScope::~PluginPassScope() {
  Current = nullptr;
  for (const Request &R : Requests)
    if (!R.IsPlaced && R.Where != Place::Last)
      report_fatal_error("a plugin asks for a place beside the pass '" +
                             Twine(R.Name) +
                             "', which is not in this pipeline; "
                             "-debug-pass=Arguments lists those that are",
                         /*gen_crash_diag=*/false);
}

void PluginPassScope::request(TargetPassConfig &Config, Place Where,
                              StringRef Name, PassFactory Create) {
  if (!Current || &Current->Config != &Config)
    report_fatal_error(
        "only a RegisterTargetPassConfigCallback can place a pass",
        /*gen_crash_diag=*/false);
  Current->Requests.push_back(
      {Where, carry::versions::passName(Name).str(), std::move(Create)});
}

SmallVector<Pass *, 1> PluginPassScope::create(Place Where,
                                               AnalysisID Neighbour) {
  SmallVector<Pass *, 1> Passes;
  if (!Current || Current->Requests.empty())
    return Passes;
  const PassInfo *Info =
      PassRegistry::getPassRegistry()->getPassInfo(Neighbour);
  for (Request &R : Current->Requests)
    if (R.Where == Where &&
        (Where == Place::Last || (Info && Info->getPassArgument() == R.Name))) {
      R.IsPlaced = true;
      Passes.push_back(R.Create());
    }
  return Passes;
}

void llvm::insertPassBefore(TargetPassConfig &Config, StringRef Name,
                            PassFactory Create) {
  PluginPassScope::request(Config, Place::Before, Name, std::move(Create));
}

void llvm::insertPassAfter(TargetPassConfig &Config, StringRef Name,
                           PassFactory Create) {
  PluginPassScope::request(Config, Place::After, Name, std::move(Create));
}

void llvm::insertPassLast(TargetPassConfig &Config, PassFactory Create) {
  PluginPassScope::request(Config, Place::Last, "", std::move(Create));
}
