//===- ClangDiagnostics.cpp - Warnings as clang gives them ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ClangOptions.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::carry;

namespace {

/// What one of -Rpass, -Rpass-missed and -Rpass-analysis asks for.
class RemarkFilter {
  std::optional<Regex> Passes;

public:
  RemarkFilter(const ClangOptions &O, StringRef Group) {
    for (StringRef Value : O.values({"R"})) {
      bool IsOff = Value.consume_front("no-");
      auto [Name, Pattern] = Value.split('=');
      if (Name != Group && Name != "everything")
        continue;
      Passes.reset();
      if (!IsOff)
        Passes.emplace(Pattern.empty() ? ".*" : Pattern);
    }
  }
  bool isOn() const { return Passes.has_value(); }
  bool admits(StringRef Pass) const { return Passes && Passes->match(Pass); }
};

class ClangDiagnostics : public DiagnosticHandler {
  const ClangOptions &O;
  const std::string File;
  const RemarkFilter Passed{O, "pass"}, Missed{O, "pass-missed"},
      Analyses{O, "pass-analysis"};

  std::optional<DiagnosticSeverity> severityOfWarning(StringRef Group) const;

public:
  ClangDiagnostics(const ClangOptions &O, StringRef File) : O(O), File(File) {}

  bool handleDiagnostics(const DiagnosticInfo &DI) override;

  // The base class answers for -mllvm -pass-remarks.
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Passed.admits(Pass) ||
           DiagnosticHandler::isPassedOptRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Missed.admits(Pass) ||
           DiagnosticHandler::isMissedOptRemarkEnabled(Pass);
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Analyses.admits(Pass) ||
           DiagnosticHandler::isAnalysisRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Passed.isOn() || Missed.isOn() || Analyses.isOn() ||
           DiagnosticHandler::isAnyRemarkEnabled();
  }
};

} // namespace

static StringRef groupOfWarning(const DiagnosticInfo &DI) {
  switch (DI.getKind()) {
  case DK_DontCall:
    return "attribute-warning";
  case DK_InlineAsm:
  case DK_SrcMgr:
    return "inline-asm";
  case DK_OptimizationFailure:
    return "pass-failed";
  case DK_StackSize:
    return "frame-larger-than";
  default:
    return "backend-plugin";
  }
}

/// Nothing if it is switched off.
std::optional<DiagnosticSeverity>
ClangDiagnostics::severityOfWarning(StringRef Group) const {
  bool IsOn = true, AllAreErrors = false;
  std::optional<bool> IsError;
  for (StringRef Value : O.values({"W"})) {
    bool IsSet = !Value.consume_front("no-");
    Value.consume_back("=");
    if (Value == "error") {
      AllAreErrors = IsSet;
    } else if (Value.consume_front("error=")) {
      if (Value == Group) {
        IsError = IsSet;
        IsOn |= IsSet;
      }
    } else if (Value == Group || Value == "everything") {
      IsOn = IsSet;
    }
  }
  if (!IsOn || O.has("w"))
    return std::nullopt;
  return IsError.value_or(AllAreErrors) ? DS_Error : DS_Warning;
}

static std::string textOf(const DiagnosticInfo &DI) {
  std::string Text;
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  if (auto *InAssembly = dyn_cast<DiagnosticInfoSrcMgr>(&DI))
    OS << "in inline assembly: " << InAssembly->getSMDiag().getMessage() << ": "
       << InAssembly->getSMDiag().getLineContents().trim();
  else
    DI.print(Printer);
  return StringRef(Text).rtrim().str();
}

bool ClangDiagnostics::handleDiagnostics(const DiagnosticInfo &DI) {
  DiagnosticSeverity Severity = DI.getSeverity();
  auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&DI);
  std::string Flag;
  if (Severity == DS_Warning) {
    StringRef Group = groupOfWarning(DI);
    std::optional<DiagnosticSeverity> Chosen = severityOfWarning(Group);
    if (!Chosen)
      return true;
    Severity = *Chosen;
    Flag = ((Severity == DS_Error ? "-Werror,-W" : "-W") + Group).str();
  } else if (Remark && Severity == DS_Remark) {
    // LLVM would print some analyses unasked, which clang does not.
    bool IsAsked = !Remark->getPassName().empty() || Analyses.isOn();
    if (!Remark->isEnabled() || !IsAsked || Remark->isVerbose())
      return true;
    StringRef Group = Remark->isPassed()   ? "-Rpass="
                      : Remark->isMissed() ? "-Rpass-missed="
                                           : "-Rpass-analysis=";
    Flag = (Group + Remark->getPassName()).str();
  }
  HasErrors |= Severity == DS_Error;

  std::string Text = textOf(DI), Place = File;
  const DiagnosticInfoWithLocationBase *Located = Remark;
  if (!Located)
    Located = dyn_cast<DiagnosticInfoResourceLimit>(&DI);
  if (Located) {
    Text.erase(0, Located->getLocationStr().size() + 2);
    if (DiagnosticLocation At = Located->getLocation(); At.getLine())
      Place = (At.getRelativePath() + ":" + Twine(At.getLine()) + ":" +
               Twine(std::max(At.getColumn(), 1u)))
                  .str();
  }
  errs() << Place << ": " << LLVMContext::getDiagnosticMessagePrefix(Severity)
         << ": " << Text << (Flag.empty() ? "" : " [" + Flag + "]") << '\n';
  return true;
}

std::unique_ptr<DiagnosticHandler>
carry::createDiagnostics(const ClangOptions &O, StringRef File) {
  return std::make_unique<ClangDiagnostics>(O, File);
}
