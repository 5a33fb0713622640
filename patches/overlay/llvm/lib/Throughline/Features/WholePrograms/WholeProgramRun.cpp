//===- WholeProgramRun.cpp - Collect, merge, transform --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WholeProgramRun.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace llvm::lto;

WholeProgramRun::WholeProgramRun(const Config &Conf) : Conf(Conf) {
  for (const auto *Registered : RegisterWholeProgramPass::getAll())
    Passes.push_back({Registered->Name, Registered->Create()});
}

void WholeProgramRun::hold(std::unique_ptr<InputFile> Input,
                           ArrayRef<BitcodeModule> Modules,
                           ArrayRef<SymbolResolution> Resolutions) {
  Files.emplace_back(Files.size(), std::move(Input), Modules, Resolutions);
}

static Error failedIn(StringRef Step, StringRef Pass, const Twine &Why) {
  return createStringError("the " + Step + " step of '" + Pass + "': " + Why);
}

// Of several errors it gives the first in link order, whatever the threads did.
Error WholeProgramRun::forEachFile(function_ref<Error(HeldFile &)> Step) {
  std::vector<std::optional<std::string>> Failures(Files.size());
  parallelFor(0, Files.size(), [&](size_t I) {
    if (Error E = Step(Files[I]))
      Failures[I] = toString(std::move(E));
  });
  for (auto [File, Failure] : zip_equal(Files, Failures))
    if (Failure)
      return createFileError(File.describe().getName(),
                             createStringError(*Failure));
  return Error::success();
}

Error WholeProgramRun::collect(HeldFile &File) {
  return File.read(Conf, [&](Module &M) -> Error {
    for (auto &[Name, Steps] : Passes)
      if (Error E = Steps->runCollect(M, File.describe()))
        return failedIn("collect", Name, toString(std::move(E)));
    return Error::success();
  });
}

Expected<std::string> WholeProgramRun::merge() {
  std::string All;
  for (auto &[Name, Steps] : Passes) {
    std::string Printed;
    raw_string_ostream OS(Printed);
    if (Error E = Steps->runMerge(OS))
      return failedIn("merge", Name, toString(std::move(E)));
    raw_string_ostream(All) << Name << '\0' << Printed.size() << ':' << Printed;
  }
  return All;
}

Error WholeProgramRun::transform(HeldFile &File) {
  return File.rewrite(Conf, [&](Module &M) -> Error {
    for (auto &[Name, Steps] : Passes) {
      if (Error E = Steps->runTransform(M, File.describe()))
        return failedIn("transform", Name, toString(std::move(E)));
      std::string Faults;
      raw_string_ostream OS(Faults);
      if (!Conf.DisableVerify && verifyModule(M, &OS))
        return failedIn("transform", Name,
                        "it left invalid IR: " + StringRef(Faults).rtrim());
    }
    return Error::success();
  });
}

Expected<std::string> WholeProgramRun::run() {
  TimeTraceScope Scope("Whole-program passes");
  for (NamedPass &Pass : Passes)
    Pass.Steps->begin(Files.size());
  if (Error E = forEachFile([&](HeldFile &File) { return collect(File); }))
    return std::move(E);
  Expected<std::string> Merged = merge();
  if (Merged)
    if (Error E = forEachFile([&](HeldFile &File) { return transform(File); }))
      return std::move(E);
  return Merged;
}

Error WholeProgramRun::addFilesTo(LTO &Link) {
  for (HeldFile &File : Files)
    if (Error E = File.addTo(Link))
      return E;
  return Error::success();
}
