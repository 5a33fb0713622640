//===- TrackOptimizer.cpp - Tells the tag tracker of each pass ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/TrackOptimizer.h"
#include "Core/Propagation/Machine/NewManagerPasses.h"
#include "PassNames.h"
#include "ReportedPasses.h"
#include "TrackedRun.h"
#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/CodeGen/MIRPrinter.h"
#include "llvm/CodeGen/MachinePassManager.h"
#include "llvm/IR/IRTagHooks.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRPrinter/IRPrintingPasses.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/EmbedBitcodePass.h"
#include "llvm/Transforms/IPO/ThinLTOBitcodeWriter.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Utils/ExtraPassManager.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace llvm;
using namespace llvm::carry;

template <typename Unit> static Unit *unitOf(const Any &IR) {
  const Unit *const *Found = any_cast<const Unit *>(&IR);
  return Found ? const_cast<Unit *>(*Found) : nullptr;
}

/// The functions of any unit but a module. Machine code has none.
static SmallVector<Function *, 1> functionsOf(const Any &IR) {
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

static PassExtent extentOf(const Any &IR) {
  if (auto *M = unitOf<Module>(IR))
    return PassExtent(*M);
  SmallVector<Function *, 1> Functions = functionsOf(IR);
  bool IsOne = unitOf<Function>(IR) || unitOf<Loop>(IR);
  return IsOne ? PassExtent(*Functions.front()) : PassExtent(Functions);
}

static const LLVMContext *contextOf(const Any &IR) {
  if (auto *M = unitOf<Module>(IR))
    return &M->getContext();
  SmallVector<Function *, 1> Functions = functionsOf(IR);
  return Functions.empty() ? nullptr : &Functions.front()->getContext();
}

static bool isManager(StringRef Name) {
  return isOneOf<ModulePassManager, ModuleToFunctionPassAdaptor,
                 ModuleToPostOrderCGSCCPassAdaptor, CGSCCToFunctionPassAdaptor,
                 FunctionToLoopPassAdaptor,
                 FunctionToMachineFunctionPassAdaptor, DevirtSCCRepeatedPass,
                 ExtraFunctionPassManager<ShouldRunExtraVectorPasses>,
                 ExtraLoopPassManager<ShouldRunExtraVectorPasses>,
                 RequireAnalysisPass<VerifierAnalysis, Module>,
                 InvalidateAnalysisPass<VerifierAnalysis>>(Name);
}

static bool writesModule(StringRef Name) {
  return isOneOf<PrintModulePass, BitcodeWriterPass, ThinLTOBitcodeWriterPass>(
      Name);
}

static bool writesSomeIR(StringRef Name) {
  return writesModule(Name) ||
         isOneOf<PrintFunctionPass, PrintLoopPass, PrintMIRPreparePass,
                 PrintMIRPass, EmbedBitcodePass>(Name);
}

namespace {

/// A run lasts one outermost pass, since any module pass may add a kind.
class OptimizerTracking {
  PassInstrumentationCallbacks &Callbacks;
  std::unique_ptr<TrackedRun> Run;
  unsigned Depth = 0;
  bool HasReportedKinds = false;
  /// The function of the machine pass that is running, and the pass.
  MachineFunction *MF = nullptr;
  StringRef MachinePass;
  /// For each pass of the run that has not ended, whether the run knows of it.
  SmallVector<bool, 8> AreTold;

  struct PassFacts {
    bool IsManager, IsForeign;
    Review Known;
  };
  StringMap<PassFacts> Facts;

  const PassFacts &factsOf(StringRef Name);
  void beginRun(Module &M);

public:
  explicit OptimizerTracking(PassInstrumentationCallbacks &Callbacks)
      : Callbacks(Callbacks) {}

  void beginPass(StringRef Name, const Any &IR);
  void endPass(bool DeletedItsUnit);
  bool isInPass() const { return Depth; }
};

/// For a pipeline whose analysis managers each have callbacks of their own. A
/// pass ends on the thread on which it began, and may run a pipeline in another
/// context meanwhile.
class TrackingByThread {
  using Entry =
      std::pair<const LLVMContext *, std::unique_ptr<OptimizerTracking>>;
  static inline thread_local std::vector<Entry> Stack;

  /// Only read, once its names are filled in.
  PassInstrumentationCallbacks Names;

public:
  TrackingByThread() {
    PassBuilder Namer(nullptr, PipelineTuningOptions(), std::nullopt, &Names);
    Names.getPassNameForClassName("");
  }

  void beginPass(StringRef Name, const Any &IR) {
    const LLVMContext *Ctx = contextOf(IR);
    if (Stack.empty() || (Ctx && Ctx != Stack.back().first))
      Stack.emplace_back(Ctx, std::make_unique<OptimizerTracking>(Names));
    Stack.back().second->beginPass(Name, IR);
  }

  void endPass(bool DeletedItsUnit) {
    Stack.back().second->endPass(DeletedItsUnit);
    if (!Stack.back().second->isInPass())
      Stack.pop_back();
  }
};

} // namespace

void OptimizerTracking::beginRun(Module &M) {
  if (TrackedRun::get(M.getContext()))
    return;
  if (Error E = chooseKinds(M)) {
    std::string Message = toString(std::move(E));
    if (!std::exchange(HasReportedKinds, true))
      M.getContext().emitError(Message);
  }
  Run = TrackedRun::beginIfNeeded(M, Pipeline::Optimizer);
}

const OptimizerTracking::PassFacts &OptimizerTracking::factsOf(StringRef Name) {
  auto [Entry, IsNew] = Facts.try_emplace(Name);
  PassFacts &Own = Entry->second;
  if (IsNew) {
    Own.IsManager = isManager(Name);
    Own.IsForeign =
        !Own.IsManager &&
        (writesSomeIR(Name) || Callbacks.getPassNameForClassName(Name).empty());
    Own.Known = reviewOf(Name);
    Own.Known.KeepsClaims |= Own.IsManager;
  }
  return Own;
}

void OptimizerTracking::beginPass(StringRef Name, const Any &IR) {
  if (auto *Machine = unitOf<MachineFunction>(IR);
      Machine && !isManager(Name)) {
    std::tie(MF, MachinePass) = std::pair(Machine, Name);
    if (MachineTagTracker *Tracker = MF->getTagTracker())
      carry::beginPass(*Tracker);
  }
  ++numReportedPasses();
  bool IsOutermost = Depth++ == 0;
  Module *M = unitOf<Module>(IR);
  if (M && IsOutermost && writesModule(Name)) {
    // With no pass before it, the flag's kinds are not yet in the module.
    consumeError(chooseKinds(*M));
    return endOptimization(*M);
  }
  if (!M && IsOutermost)
    for (Function *F : functionsOf(IR))
      M = F->getParent();
  if (M && !Run)
    beginRun(*M);
  if (!Run)
    return;

  Run->Tracker.endPass();
  const PassFacts &Own = factsOf(Name);
  bool IsTold = M || Own.IsForeign || Run->needsPasses() ||
                unitOf<LazyCallGraph::SCC>(IR);
  AreTold.push_back(IsTold);
  if (!IsTold)
    return;
  PassRun Pass{Name, extentOf(IR)};
  Pass.IsManager = Own.IsManager;
  Pass.IsLoopPass = unitOf<Loop>(IR);
  Pass.IsForeign = Own.IsForeign;
  Pass.Known = Own.Known;
  Run->beginPass(std::move(Pass));
}

void OptimizerTracking::endPass(bool DeletedItsUnit) {
  if (MachineFunction *Machine = std::exchange(MF, nullptr);
      Machine && !DeletedItsUnit && Machine->getTagTracker())
    carry::endPass(*Machine->getTagTracker(), MachinePass);
  --numReportedPasses();
  --Depth;
  if (!Run)
    return;
  if (!AreTold.pop_back_val())
    return Run->Tracker.endPass();
  PassRun Pass = Run->endPass(DeletedItsUnit);
  if (Run->isInPass())
    return;
  // A manager deletes the functions that its passes left unused.
  if (Run->Auditor && Pass.IsManager) {
    Run->Auditor->beginPass(Pass.Name, Pass.Extent);
    Run->Auditor->endPass();
  }
  Run.reset();
}

template <typename Listener>
static void report(PassInstrumentationCallbacks &Callbacks,
                   std::shared_ptr<Listener> Tracking) {
  Callbacks.registerBeforeNonSkippedPassCallback(
      [Tracking](StringRef Name, const Any &IR) {
        Tracking->beginPass(Name, IR);
      });
  // In front, so that -print-after shows the tags that the pass left.
  Callbacks.registerAfterPassCallback(
      [Tracking](StringRef, const Any &, const PreservedAnalyses &) {
        Tracking->endPass(/*DeletedItsUnit=*/false);
      },
      /*ToFront=*/true);
  Callbacks.registerAfterPassInvalidatedCallback(
      [Tracking](StringRef, const PreservedAnalyses &) {
        Tracking->endPass(/*DeletedItsUnit=*/true);
      },
      /*ToFront=*/true);
}

void carry::trackOptimizer(PassInstrumentationCallbacks &Callbacks) {
  report(Callbacks, std::make_shared<OptimizerTracking>(Callbacks));
}

AnalysisKey TrackingCallbacks::Key;

TrackingCallbacks::TrackingCallbacks()
    : Callbacks(std::make_unique<PassInstrumentationCallbacks>()) {
  static const auto Tracking = std::make_shared<TrackingByThread>();
  report(*Callbacks, Tracking);
}
