//===- Link.cpp - Hooks in an LTO link ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Features/WholePrograms/Link.h"
#include "Features/Plugins/PluginList.h"
#include "LinkedKinds.h"
#include "WholeProgramRun.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/MemoryBuffer.h"

#define DONT_GET_PLUGIN_LOADER_OPTION
#include "llvm/Support/PluginLoader.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::lto;

WholeProgramLink::WholeProgramLink(LTO &Link)
    : Link(Link), Conf(Link.Conf), Kinds(std::make_unique<LinkedKinds>()) {}

WholeProgramLink::~WholeProgramLink() = default;

void WholeProgramLink::attempt(function_ref<Error()> Step) {
  if (!Failure)
    if (Error E = Step())
      Failure = toString(std::move(E));
}

// These arguments are parsed already: all that reads them is the cache key.
void WholeProgramLink::addToCacheKey(StringRef What, StringRef Bytes) {
  Conf.MllvmArgs.push_back(
      (What + "=" + toHex(BLAKE3::hash(arrayRefFromStringRef(Bytes)))).str());
}

Error WholeProgramLink::loadPlugins() {
  std::vector<std::string> Paths = carry::versions::pluginFiles(Conf);
  for (const std::string &Path : Paths)
    if (Error E = PassPlugin::Load(Path).takeError())
      return E;
  for (unsigned I = 0; I != PluginLoader::getNumPlugins(); ++I)
    Paths.push_back(PluginLoader::getPlugin(I));
  // A name that the dynamic loader searched for is not a path.
  for (StringRef Path : Paths) {
    auto File = MemoryBuffer::getFile(Path);
    addToCacheKey("plugin", File ? (*File)->getBuffer() : Path);
  }
  Passes = std::make_unique<WholeProgramRun>(Conf);
  Phase = Passes->empty() ? Passing : Holding;
  return Error::success();
}

Error WholeProgramLink::countTasks(ArrayRef<BitcodeModule> Modules) {
  for (BitcodeModule BM : Modules) {
    Expected<BitcodeLTOInfo> Info = BM.getLTOInfo();
    if (!Info)
      return Info.takeError();
    NumHeldTasks += Info->IsThinLTO && Link.LTOMode != LTO::LTOK_UnifiedRegular;
    if (Info->IsThinLTO && IsDistributed)
      return createStringError(
          "the whole-program pass '" + Passes->getFirstName() +
          "' cannot run with --thinlto-index-only, --thinlto-emit-index-files "
          "or --thinlto-distributor, since back ends outside the linker would "
          "compile " +
          BM.getModuleIdentifier() + " untransformed: link without that flag");
  }
  return Error::success();
}

bool WholeProgramLink::hold(std::unique_ptr<InputFile> &Input,
                            ArrayRef<BitcodeModule> Modules,
                            ArrayRef<SymbolResolution> Resolutions) {
  if (Phase == Unstarted)
    attempt([&] { return loadPlugins(); });
  attempt([&] { return requireListedPlugins(Modules); });
  if (Phase != Holding) {
    attempt([&] { return Kinds->addFile(Modules); });
    return Failure.has_value();
  }
  attempt([&] { return countTasks(Modules); });
  Passes->hold(std::move(Input), Modules, Resolutions);
  return true;
}

Error WholeProgramLink::runPasses() {
  Expected<std::string> Merged = Passes->run();
  if (!Merged)
    return Merged.takeError();
  addToCacheKey("merged", *Merged);
  Phase = Passing;
  // The linker's count of tasks had these files in it already.
  Link.CalledGetMaxTasks = false;
  return Passes->addFilesTo(Link);
}

Error WholeProgramLink::shareKinds() {
  if (Error E = Kinds->addFlags())
    return E;
  if (Kinds->empty())
    return Error::success();
  if (IsDistributed)
    if (Error E = Kinds->checkFilesStandAlone())
      return E;
  addToCacheKey("kinds", Kinds->str());
  Conf.PreOptModuleHook = [this, Next = std::move(Conf.PreOptModuleHook)](
                              unsigned Task, const Module &M) {
    // Only the hook's type is const, not the module.
    Kinds->writeTo(const_cast<Module &>(M));
    return !Next || Next(Task, M);
  };
  return Error::success();
}

Error WholeProgramLink::runPassesAndAddInputs() {
  if (Phase == Holding)
    attempt([&] { return runPasses(); });
  if (Phase == Passing)
    attempt([&] { return shareKinds(); });
  return Failure ? createStringError(*Failure) : Error::success();
}
