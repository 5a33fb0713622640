//===- TagAuditReport.cpp - What -carry-audit shows -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/TagMetadata.h"
#include "TagAudit.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace llvm::carry;

namespace {
enum class AuditMode { Off, Report, Strict };

struct Tally {
  unsigned Removed = 0;
  unsigned Lost = 0;
};
} // namespace

static cl::opt<AuditMode> Mode(
    "carry-audit", cl::ValueOptional, cl::init(AuditMode::Off),
    cl::desc("Report each carried tag that does not reach the machine code"),
    cl::values(clEnumValN(AuditMode::Report, "", "Only report"),
               clEnumValN(AuditMode::Strict, "strict", "Fail on a lost tag")));

static constexpr char RemarkPass[] = "carry-audit";
static constexpr unsigned MostLinesOfOneSort = 20;

Audit *Audit::get(Context &C) {
  if (!C.Audit && (Mode != AuditMode::Off || TagTrace::isOn()))
    C.Audit = std::make_unique<Audit>();
  return static_cast<Audit *>(C.Audit.get());
}

static StringRef reasonFor(const Origin &O, const Module &M) {
  switch (O.Verdict) {
  case Fate::Dead:
    return "dead code";
  case Fate::Unreachable:
    return "unreachable code";
  case Fate::FoldedAway:
    return "folded to nothing";
  case Fate::Inlined:
    return KindTable::of(M)->findOrMake(M, O.Tag.Kind).CoversInlined
               ? "the call was inlined, and its body left no code"
               : "the call was inlined, and its kind lacks the policy 'inline' "
                 "that would pass the tag on to the body";
  case Fate::Outvoted:
    return "dropped by the 'all' policy";
  case Fate::Doubted:
  case Fate::Removed:
    return O.Reason;
  default:
    return "nothing proves that its work is gone";
  }
}

/// Emits the remark, and returns its text.
template <typename Remark>
static std::string emitRemark(const Origin &O, const Function &F,
                              StringRef Name, ModuleSlotTracker &MST) {
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  std::string Node = describeNode(*O.Tag.Node, MST);

  Remark R(RemarkPass, Name, O.Location, &F.getEntryBlock());
  R << Argument("Verdict", O.Verdict == Fate::Lost ? "lost" : "removed")
    << " tag " << Argument("Kind", O.Tag.Kind) << " " << Argument("Node", Node)
    << " of '" << Argument("Instruction", O.Instruction) << "' in "
    << Argument("Function", O.FunctionName) << " by "
    << Argument("Pass", O.Pass);
  if (!O.Place.empty())
    R << " (" << Argument("Place", O.Place) << ")";
  R << ": " << Argument("Reason", reasonFor(O, *F.getParent()));
  F.getContext().diagnose(R);
  return R.getMsg();
}

/// A kind that is attached in \p M, and is spelled almost as \p Kind is.
static StringRef likelyMeant(const Module &M, StringRef Kind) {
  constexpr unsigned MostEdits = 2;
  SmallVector<StringRef, 64> Names;
  M.getMDKindNames(Names);
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  for (auto [ID, Name] : enumerate(Names))
    if (!Kinds->find(ID) && !CarriedKind(Name, ID).isBuiltIn() &&
        Name.size() > MostEdits &&
        Name.edit_distance_insensitive(Kind, true, MostEdits) <= MostEdits)
      return Name;
  return "";
}

static std::string describeUnusedKinds(const Module &M,
                                       const StringSet<> &Seen) {
  std::string Text;
  unsigned Count = 0;
  for (const CarriedKind &Kind : getCarriedKinds(M)) {
    if (Seen.contains(Kind.Name) || Kind.Name == ReasonKind ||
        ++Count > MostLinesOfOneSort)
      continue;
    Text += formatv("nothing has the carried kind '{0}'", Kind.Name);
    if (StringRef Meant = likelyMeant(M, Kind.Name); !Meant.empty())
      Text += formatv("; is '{0}' meant?", Meant);
    Text += '\n';
  }
  return Text;
}

static std::string describeBare(ArrayRef<BareAccess> Accesses) {
  std::string Text;
  std::map<StringRef, unsigned> Added;
  unsigned Count = 0;
  for (const BareAccess &Bare : Accesses)
    if (Bare.IsAdded)
      ++Added[Bare.Pass];
    else if (++Count <= MostLinesOfOneSort)
      Text += formatv("no tag on '{0}' in {1} after {2}: each access and call "
                      "had one before\n",
                      Bare.Instruction, Bare.FunctionName, Bare.Pass);
  for (auto [Pass, Number] : Added)
    Text += formatv("no tag on the accesses and calls that {0} adds: {1}\n",
                    Pass, Number);
  return Text;
}

void Audit::report(Module &M) {
  if (Mode != AuditMode::Off)
    printReport(M);
  *this = Audit();
}

void Audit::printReport(Module &M) {
  ModuleSlotTracker MST(&M);
  Globals.conclude(*this, M);
  std::map<std::string, Tally> ByPass;
  Tally Total;
  std::string Losses;
  // A remark must be in a function, even if it is about a deleted one.
  auto StandIn = find_if(M, [](const Function &F) { return !F.empty(); });
  for (const Origin &O : Origins) {
    if (O.arrived())
      continue;
    bool IsLost = O.Verdict == Fate::Lost;
    for (Tally *T : {&Total, &ByPass[O.Pass]})
      ++(IsLost ? T->Lost : T->Removed);
    auto *F = dyn_cast_or_null<Function>(O.Function);
    if (!F || F->empty())
      F = StandIn == M.end() ? nullptr : &*StandIn;
    if (!F)
      continue;
    if (IsLost) {
      std::string Text =
          emitRemark<OptimizationRemarkMissed>(O, *F, "TagLost", MST);
      if (Total.Lost <= MostLinesOfOneSort)
        Losses += Text + "\n";
    } else if (M.getContext().getLLVMRemarkStreamer() ||
               M.getContext().getDiagHandlerPtr()->isAnalysisRemarkEnabled(
                   RemarkPass)) {
      emitRemark<OptimizationRemarkAnalysis>(O, *F, "TagRemoved", MST);
    }
  }

  // One write, since back ends may run on several threads.
  std::string Text = formatv(
      "carry-audit: {0}: {1} entered, {2} arrived, {3} removed, "
      "{4} lost\n",
      M.getName() == "<stdin>" ? StringRef(M.getSourceFileName()) : M.getName(),
      Origins.size(), Origins.size() - Total.Removed - Total.Lost,
      Total.Removed, Total.Lost);
  constexpr char Row[] = "{0,9} {1,6}  {2}\n";
  if (!ByPass.empty())
    Text += formatv(Row, "removed", "lost", "pass");
  for (const auto &[Pass, T] : ByPass)
    Text += formatv(Row, T.Removed, T.Lost, Pass);
  Text += Losses;
  if (Total.Lost > MostLinesOfOneSort)
    Text += "-pass-remarks-missed=carry-audit lists the other losses\n";
  errs() << Text + describeBare(BareAccesses) +
                describeUnusedKinds(M, SeenKinds);

  if (Mode != AuditMode::Strict)
    return;
  if (Total.Lost)
    M.getContext().emitError("-carry-audit=strict: tags were lost: " +
                             Twine(Total.Lost));
  else if (size_t Count = count_if(
               BareAccesses, [](const auto &Bare) { return !Bare.IsAdded; }))
    M.getContext().emitError(
        "-carry-audit=strict: accesses or calls were left with no tag: " +
        Twine(Count));
}
