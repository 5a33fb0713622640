//===- SourceTags.cpp - Tags from macros and pragmas ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/TagMetadata.h"
#include "Features/IfConversion/IfConversionRequest.h"
#include "Features/Loops/LoopTagMetadata.h"
#include "Markers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Throughline/Features/SourceMarkers/Hooks.h"

using namespace llvm;
using namespace llvm::carry;

namespace {

class FunctionLowering {
public:
  explicit FunctionLowering(Function &F)
      : M(*F.getParent()), Ctx(F.getContext()), Markers(F), DT(F), LI(DT) {}

  void run();

private:
  std::optional<CarriedTag> readTag(const Marker &At);
  bool carryKind(const Marker &At, const SourceTag &Written);
  void tagStatement(const Marker &Opening, CarriedTag T);
  void markLoop(const Marker &Before, ArrayRef<Metadata *> Property);
  Loop *findLoop(const Marker &Before) const;

  Module &M;
  LLVMContext &Ctx;
  FunctionMarkers Markers;
  DominatorTree DT;
  LoopInfo LI;
};

struct LowerSourceTagsPass : PassInfoMixin<LowerSourceTagsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace

bool FunctionLowering::carryKind(const Marker &At, const SourceTag &Written) {
  CarriedKind Kind = {Written.Kind, Ctx.getMDKindID(Written.Kind),
                      Written.IsClaim};
  if (Kind.isBuiltIn()) {
    At.diagnose(DS_Error, "LLVM has its own meaning for the kind '" +
                              Kind.Name + "': choose another name");
    return false;
  }
  const KindInfo *Listed = KindTable::of(M)->find(Kind.ID);
  if (Listed && Listed->IsClaim != Kind.IsClaim) {
    At.diagnose(DS_Error, "the kind '" + Kind.Name +
                              "' has both the default policy and the policy "
                              "'all': write it the same way everywhere");
    return false;
  }
  if (!Listed)
    addCarriedKind(M, Kind.Name, Kind.IsClaim);
  return true;
}

std::optional<CarriedTag> FunctionLowering::readTag(const Marker &At) {
  Expected<SourceTag> Written = SourceTagParser(At.Arguments).parse();
  if (!Written) {
    At.diagnose(DS_Error, toString(Written.takeError()));
    return std::nullopt;
  }
  if (!carryKind(At, *Written))
    return std::nullopt;
  SmallVector<Metadata *, 2> Operands;
  for (const auto &Value : Written->Values)
    if (auto *Text = std::get_if<std::string>(&Value))
      Operands.push_back(MDString::get(Ctx, *Text));
    else
      Operands.push_back(ConstantAsMetadata::get(ConstantInt::getSigned(
          Type::getInt64Ty(Ctx), std::get<int64_t>(Value))));
  return CarriedTag{MDString::get(Ctx, Written->Kind)->getString(),
                    MDNode::get(Ctx, Operands)};
}

void FunctionLowering::tagStatement(const Marker &Opening, CarriedTag T) {
  unsigned Kind = Ctx.getMDKindID(T.Kind);
  for (Instruction *I : Markers.getStatement(Opening)) {
    if (I->isDebugOrPseudoInst() || I->isLifetimeStartOrEnd())
      continue;
    SmallSetVector<MDNode *, 4> Members;
    if (MDNode *Earlier = I->getMetadata(Kind))
      forEachMember(Earlier,
                    [&](MDNode *Member, MDNode *) { Members.insert(Member); });
    Members.insert(T.Node);
    I->setMetadata(Kind, nodeForMembers(Ctx, Members.getArrayRef()));
  }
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

static MDNode *withProperty(MDNode *LoopID, MDNode *Property) {
  SmallVector<Metadata *, 8> Operands;
  if (LoopID)
    append_range(Operands, drop_begin(LoopID->operands()));
  if (!is_contained(Operands, Property))
    Operands.push_back(Property);
  return carry::makeLoopID(Property->getContext(), Operands);
}

void FunctionLowering::markLoop(const Marker &Before,
                                ArrayRef<Metadata *> Property) {
  if (!DT.isReachableFromEntry(Before.getBlock()))
    return;
  Loop *L = findLoop(Before);
  if (!L)
    return Before.diagnose(DS_Warning, "no loop is marked, since the next "
                                       "statement is not a loop that repeats");
  // A latch that lacks the loop's properties must not gain them.
  SmallDenseMap<MDNode *, MDNode *> NewIDs;
  for (Instruction *Latch : tagHoldersOf(*L)) {
    MDNode *Old = Latch->getMetadata(LLVMContext::MD_loop);
    MDNode *&New = NewIDs[Old];
    if (!New)
      New = withProperty(Old, MDNode::get(Ctx, Property));
    Latch->setMetadata(LLVMContext::MD_loop, New);
  }
}

void FunctionLowering::run() {
  auto Text = [&](StringRef S) { return MDString::get(Ctx, S); };
  for (const Marker &At : Markers.all()) {
    if (At.Name == marker::IfConvert) {
      markLoop(At, {Text(IfConversionProperty)});
    } else if (At.Name == marker::Loop) {
      if (std::optional<CarriedTag> T = readTag(At))
        markLoop(At, {Text(LoopTagProperty), Text(T->Kind), T->Node});
    } else if (At.Name == marker::Begin || At.Name == marker::Enter) {
      if (std::optional<CarriedTag> T = readTag(At))
        tagStatement(At, *T);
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
  if (Marked.empty())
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
  static constexpr StringLiteral PassName = "lower-source-tags";
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(LowerSourceTagsPass::name(), PassName);
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LowerSourceTagsPass());
      });
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == PassName)
          Passes.addPass(LowerSourceTagsPass());
        return Name == PassName;
      });
}
