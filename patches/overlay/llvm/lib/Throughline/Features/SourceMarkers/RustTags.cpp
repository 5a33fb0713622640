//===- RustTags.cpp - Tags from Rust source -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RustTags.h"
#include "Core/Audit/TagAudit.h"
#include "Core/Storage/SetNodes.h"
#include "RustLoops.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Throughline/Features/SourceMarkers/WriteTags.h"

using namespace llvm;
using namespace llvm::carry;

static cl::opt<std::string>
    SitesFile("rust-sites", cl::Hidden, cl::value_desc("file"),
              cl::desc("The places of tags, for lower-rust-tags"));

static cl::opt<std::string> FoundFile(
    "rust-sites-found", cl::Hidden, cl::value_desc("file"),
    cl::desc("Write the indices of the places that have code to this file"));

namespace {

class Lowering {
public:
  Lowering(Module &M, const RustSites &Sites) : M(M), Sites(Sites) {}

  void run(Function &F);
  Error writeFound(raw_ostream &OS) const;

private:
  Module &M;
  const RustSites &Sites;
  /// Of each site that has code here. Empty if its tag is refused.
  std::map<const RustSite *, std::optional<CarriedTag>> Tags;

  const std::optional<CarriedTag> &tagOf(const RustSite &Site);
  void diagnose(const RustSite &Site, DiagnosticSeverity Severity,
                const Twine &Message) const;
  void tagCode(const RustSite &Site, ArrayRef<Instruction *> Code);
  void tagLoops(const RustSite &Site, ArrayRef<Instruction *> Code,
                const LoopInfo &Loops);
  void tagFunction(const RustSite &Site, Function &F);
};

} // namespace

void Lowering::diagnose(const RustSite &Site, DiagnosticSeverity Severity,
                        const Twine &Message) const {
  M.getContext().diagnose(
      DiagnosticInfoGeneric(Site.Place + ": " + Message, Severity));
}

const std::optional<CarriedTag> &Lowering::tagOf(const RustSite &Site) {
  auto [Entry, IsNew] = Tags.try_emplace(&Site);
  if (!IsNew)
    return Entry->second;
  if (Expected<CarriedTag> Tag = carrySourceTag(M, Site.Tag))
    Entry->second = *Tag;
  else
    diagnose(Site, DS_Error, toString(Tag.takeError()));
  return Entry->second;
}

/// rustc gives the jump to whatever follows a call the call's location.
static bool onlyGoesOn(const Instruction &I) {
  if (!I.isTerminator() || I.getNumSuccessors() != 1)
    return false;
  const Instruction *Before = I.getPrevNode();
  if (const BasicBlock *From = I.getParent()->getSinglePredecessor();
      From && !Before)
    Before = dyn_cast<InvokeInst>(From->getTerminator());
  return Before && Before->getDebugLoc() == I.getDebugLoc();
}

/// Rust has many operations, such as a volatile load, only as functions there.
static bool isInStandardLibrary(const DILocation &At) {
  const DIScope *Crate = At.getScope();
  while (isa_and_nonnull<DILocalScope, DINamespace, DIType>(Crate->getScope()))
    Crate = Crate->getScope();
  return isa<DINamespace>(Crate) &&
         is_contained({"alloc", "core", "std"}, Crate->getName());
}

void Lowering::tagCode(const RustSite &Site, ArrayRef<Instruction *> Code) {
  const std::optional<CarriedTag> &Tag = tagOf(Site);
  if (!Tag)
    return;
  TagPolicies Policies = *KindTable::of(M)->find(Tag->Kind);
  Audit *TheAudit = Audit::get(M.getContext());
  auto Remove = [&](Instruction &I, StringRef What, StringRef Why) {
    if (TheAudit)
      TheAudit->addGone(*Tag, What, I.getFunction(), I.getFunction()->getName(),
                        "rustc", Why);
  };
  SmallPtrSet<const DILocation *, 4> InlinedCalls;
  for (Instruction *I : Code) {
    if (onlyGoesOn(*I))
      continue;
    const DILocation *At = I->getDebugLoc();
    bool IsCovered = true;
    for (; !is_contained(Sites.around(*At), &Site); At = At->getInlinedAt())
      IsCovered &= Policies.CoversInlined ||
                   (!Policies.IsClaim && isInStandardLibrary(*At));
    bool IsPlainAccess = I->mayReadOrWriteMemory() &&
                         (!isa<CallBase>(I) || isa<MemIntrinsic>(I));
    if (!IsCovered) {
      if (InlinedCalls.insert(At).second)
        Remove(*I, "call", "the call was inlined");
    } else if (Policies.IsClaim && Site.IsOptimized && IsPlainAccess) {
      Remove(*I, I->getOpcodeName(),
             "the claim is dropped: the access may stand for others");
    } else {
      addSourceTag(*I, *Tag);
    }
  }
}

void Lowering::tagLoops(const RustSite &Site, ArrayRef<Instruction *> Code,
                        const LoopInfo &Loops) {
  const std::optional<CarriedTag> &Tag = tagOf(Site);
  if (!Tag)
    return;
  FoundLoops Found = findRustLoops(Site, Code, Loops);
  for (Loop *L : Found.Loops)
    addSourceTag(*L, *Tag);
  if (Found.LacksOne)
    diagnose(Site, DS_Warning,
             "no loop is marked, since this one never repeats, awaits, or "
             "starts where the loop around it does; in braces, its "
             "instructions are tagged");
}

/// The body of an `async fn` is a function of its own.
static StringRef sourceNameOf(const DISubprogram &Function) {
  StringRef Name = Function.getName().split('<').first;
  return Name.starts_with("{async_fn#") && Function.getScope()
             ? Function.getScope()->getName()
             : Name;
}

void Lowering::tagFunction(const RustSite &Site, Function &F) {
  const std::optional<CarriedTag> &Tag = tagOf(Site);
  if (Tag)
    F.setMetadata(Tag->Kind, uniteNodes(F.getMetadata(Tag->Kind), Tag->Node));
}

void Lowering::run(Function &F) {
  std::map<const RustSite *, SmallVector<Instruction *, 0>> CodeOfSite;
  for (Instruction &I : instructions(F))
    for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
      for (const RustSite *Site : Sites.around(*At)) {
        if (Site->Subject == RustSite::Function &&
            (At->getInlinedAt() ||
             sourceNameOf(*F.getSubprogram()) != Site->FunctionName))
          continue;
        auto &Code = CodeOfSite[Site];
        if (Code.empty() || Code.back() != &I)
          Code.push_back(&I);
      }

  std::optional<LoopInfo> Loops;
  for (auto &[Site, Code] : CodeOfSite)
    if (Site->Subject == RustSite::Code)
      tagCode(*Site, Code);
    else if (Site->Subject == RustSite::Function)
      tagFunction(*Site, F);
    else
      tagLoops(*Site, Code, Loops ? *Loops : Loops.emplace(DominatorTree(F)));
}

Error Lowering::writeFound(raw_ostream &OS) const {
  for (const RustSite *Site : make_first_range(Tags))
    OS << Site - Sites.all().data() << '\n';
  return Error::success();
}

static Error lower(Module &M) {
  if (SitesFile.empty())
    return createStringError("it needs -rust-sites=FILE");
  auto Sites = RustSites::read(SitesFile);
  if (!Sites)
    return Sites.takeError();
  Lowering Lower(M, **Sites);
  if (!(*Sites)->all().empty())
    for (Function &F : M)
      if (F.getSubprogram())
        Lower.run(F);
  if (FoundFile.empty())
    return Error::success();
  return writeToOutput(FoundFile,
                       [&](raw_ostream &OS) { return Lower.writeFound(OS); });
}

PreservedAnalyses LowerRustTagsPass::run(Module &M, ModuleAnalysisManager &) {
  if (Error E = lower(M))
    M.getContext().emitError(PipelineName + ": " + toString(std::move(E)));
  return PreservedAnalyses::none();
}

PreservedAnalyses DropDebugInfoPass::run(Module &M, ModuleAnalysisManager &) {
  return StripDebugInfo(M) ? PreservedAnalyses::none()
                           : PreservedAnalyses::all();
}
