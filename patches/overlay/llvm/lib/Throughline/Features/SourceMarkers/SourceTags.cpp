//===- SourceTags.cpp - Tags from macros and pragmas ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Features/NamedPass.h"
#include "GlobalMarkers.h"
#include "Markers.h"
#include "RustTags.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Features/SourceMarkers/Hooks.h"
#include "llvm/Throughline/Features/SourceMarkers/WriteTags.h"

using namespace llvm;
using namespace llvm::carry;

namespace {

class FunctionLowering {
public:
  explicit FunctionLowering(Function &F)
      : M(*F.getParent()), Markers(F), DT(F), LI(DT) {}

  void run();

private:
  std::optional<CarriedTag> readTag(const Marker &At);
  Loop *loopToMark(const Marker &Before) const;
  Loop *findLoop(const Marker &Before) const;

  Module &M;
  FunctionMarkers Markers;
  DominatorTree DT;
  LoopInfo LI;
};

struct LowerSourceTagsPass : PassInfoMixin<LowerSourceTagsPass> {
  static constexpr StringLiteral PipelineName = "lower-source-tags";
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace

std::optional<CarriedTag> FunctionLowering::readTag(const Marker &At) {
  Expected<CarriedTag> Tag = carrySourceTag(M, At.Arguments);
  if (Tag)
    return *Tag;
  At.diagnose(DS_Error, toString(Tag.takeError()));
  return std::nullopt;
}

/// A loop statement whose body always leaves it is no loop in IR. The loops
/// around it and inside it must not be taken for it.
Loop *FunctionLowering::findLoop(const Marker &Before) const {
  BasicBlock *Start = Before.getBlock();
  if (Before.Number) {
    const Marker *Body = Markers.findPartner(Before, marker::Body);
    Loop *L = Body ? LI.getLoopFor(Body->getBlock()) : nullptr;
    return L && !L->contains(Start) ? L : nullptr;
  }

  // Clang starts a loop statement, looping or not, by falling into a new block.
  // On the way there, the init statement only branches and joins.
  auto Later = make_range(++Start->getIterator(), Start->getParent()->end());
  auto Header =
      find_if(Later, [&](BasicBlock &BB) { return LI.isLoopHeader(&BB); });
  if (Header == Later.end() || !DT.dominates(Start, &*Header))
    return nullptr;
  for (DomTreeNode *Node = DT[&*Header]->getIDom(); Node->getBlock() != Start;
       Node = Node->getIDom())
    if (BasicBlock *From = Node->getBlock()->getSinglePredecessor())
      if (From->getSingleSuccessor())
        return nullptr;
  return LI.getLoopFor(&*Header);
}

Loop *FunctionLowering::loopToMark(const Marker &Before) const {
  if (!DT.isReachableFromEntry(Before.getBlock()))
    return nullptr;
  Loop *L = findLoop(Before);
  if (!L)
    Before.diagnose(DS_Warning, NoLoopWarning);
  return L;
}

void FunctionLowering::run() {
  for (const Marker &At : Markers.all()) {
    if (At.Name == marker::IfConvert) {
      if (Loop *L = loopToMark(At))
        addIfConvertRequest(*L);
    } else if (At.Name == marker::Loop) {
      if (std::optional<CarriedTag> T = readTag(At))
        if (Loop *L = loopToMark(At))
          addSourceTag(*L, *T);
    } else if (At.Name == marker::Begin || At.Name == marker::Enter) {
      if (std::optional<CarriedTag> T = readTag(At))
        for (Instruction *I : Markers.getStatement(At))
          addSourceTag(*I, *T);
    }
  }
  Markers.erase();
}

PreservedAnalyses LowerSourceTagsPass::run(Module &M, ModuleAnalysisManager &) {
  SmallPtrSet<Function *, 8> Marked;
  SmallPtrSet<GlobalValue *, 8> UsedByMarkers;
  for (Function &Callee : M)
    if (Callee.getIntrinsicID() == Intrinsic::annotation)
      for (User *U : Callee.users())
        if (std::optional<Marker> At = Marker::match(*U)) {
          Marked.insert(At->Call->getFunction());
          for (Value *Operand : At->Call->operands())
            if (auto *Global = dyn_cast<GlobalValue>(Operand))
              UsedByMarkers.insert(Global);
        }
  if (!lowerGlobalMarkers(M) && Marked.empty())
    return PreservedAnalyses::all();

  for (Function &F : M)
    if (Marked.contains(&F))
      FunctionLowering(F).run();
  for (GlobalValue *Global : UsedByMarkers)
    if (Global->use_empty())
      Global->eraseFromParent();
  return PreservedAnalyses::none();
}

void carry::registerSourceTags(PassBuilder &PB) {
  registerName<LowerSourceTagsPass>(PB);
  registerName<LowerRustTagsPass>(PB);
  registerName<DropDebugInfoPass>(PB);
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LowerSourceTagsPass());
      });
}
