//===- TrackOptimizer.cpp - Tells the tag tracker of each pass ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/OptimizerTagTracking.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace llvm::carry;

template <typename Unit> static Unit *unitOf(Any &IR) {
  const Unit **Found = any_cast<const Unit *>(&IR);
  return Found ? const_cast<Unit *>(*Found) : nullptr;
}

/// The functions of any unit but a module. Machine code has none.
static SmallVector<Function *, 1> functionsOf(Any &IR) {
  if (auto *F = unitOf<Function>(IR))
    return {F};
  if (auto *L = unitOf<Loop>(IR))
    return {L->getHeader()->getParent()};
  SmallVector<Function *, 1> Functions;
  if (auto *Cycle = unitOf<LazyCallGraph::SCC>(IR))
    for (LazyCallGraph::Node &Node : *Cycle)
      Functions.push_back(&Node.getFunction());
  return Functions;
}

static PassExtent extentOf(Any &IR) {
  if (auto *M = unitOf<Module>(IR))
    return PassExtent(*M);
  SmallVector<Function *, 1> Functions = functionsOf(IR);
  bool IsOne = unitOf<Function>(IR) || unitOf<Loop>(IR);
  return IsOne ? PassExtent(*Functions.front()) : PassExtent(Functions);
}

static bool isManager(StringRef Name) {
  return Name.contains("PassManager") || Name.contains("PassAdaptor") ||
         Name.contains("AnalysisPass<") || Name == "DevirtSCCRepeatedPass";
}

static bool writesModule(StringRef Name) {
  return Name == "PrintModulePass" || Name.ends_with("BitcodeWriterPass");
}

static void beginPass(OptimizerTracking &Tracking,
                      PassInstrumentationCallbacks &Callbacks, StringRef Name,
                      Any &IR) {
  Module *M = unitOf<Module>(IR);
  if (M && Tracking.isOutsidePasses() && writesModule(Name)) {
    // With no pass before it, the flag's kinds are not yet in the module.
    consumeError(chooseKinds(*M));
    endOptimization(*M);
    return Tracking.skipPass();
  }
  if (!M && Tracking.isOutsidePasses())
    for (Function *F : functionsOf(IR))
      M = F->getParent();
  if (!Tracking.prepare(M))
    return Tracking.skipPass();

  OptimizerTracking::PassRun Run{Name, extentOf(IR)};
  Run.IsManager = isManager(Name);
  Run.IsLoopPass = unitOf<Loop>(IR);
  Run.SeesLoopTags = !Run.IsManager &&
                     (Name.starts_with("Print") || Name == "EmbedBitcodePass" ||
                      Callbacks.getPassNameForClassName(Name).empty());
  Tracking.beginPass(std::move(Run));
}

void carry::trackOptimizer(PassInstrumentationCallbacks &Callbacks) {
  auto Tracking = std::make_shared<OptimizerTracking>();
  Callbacks.registerBeforeNonSkippedPassCallback(
      [Tracking, &Callbacks](StringRef Name, Any IR) {
        beginPass(*Tracking, Callbacks, Name, IR);
      });
  // In front, so that -print-after shows the tags that the pass left.
  Callbacks.registerAfterPassCallback(
      [Tracking](StringRef, Any, const PreservedAnalyses &) {
        Tracking->endPass(/*DeletedItsUnit=*/false);
      },
      /*ToFront=*/true);
  Callbacks.registerAfterPassInvalidatedCallback(
      [Tracking](StringRef, const PreservedAnalyses &) {
        Tracking->endPass(/*DeletedItsUnit=*/true);
      },
      /*ToFront=*/true);
}
