//===- LinkTagHooks.cpp - Hooks in an LTO link ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/LTO/LinkTagHooks.h"
#include "LinkedKinds.h"
#include "WholeProgramRun.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/MemoryBuffer.h"
#include <mutex>

#define DONT_GET_PLUGIN_LOADER_OPTION
#include "llvm/Support/PluginLoader.h"

using namespace llvm;
using namespace llvm::lto;

namespace {

/// What the fork would add to lto::LTO, if a field were free of rebase costs.
class LinkState {
public:
  LinkState(LTO &Link, Config &Conf) : Link(Link), Conf(Conf) {}

  bool hold(std::unique_ptr<InputFile> &Input, ArrayRef<BitcodeModule> Modules,
            ArrayRef<SymbolResolution> Resolutions);
  void release();
  Error finish();

  bool IsDistributed = false;

private:
  Error loadPlugins();
  Error refuseDistributedPasses(ArrayRef<BitcodeModule> Modules);
  Error runPasses();
  Error shareKinds();
  void addToCacheKey(StringRef What, StringRef Bytes);
  void attempt(function_ref<Error()> Step);

  LTO &Link;
  Config &Conf;
  enum { Unstarted, Holding, Passing, Released } Phase = Unstarted;
  std::optional<WholeProgramRun> Passes;
  LinkedKinds Kinds;
  /// Kept for LTO::run: a linker goes on after an error from LTO::add.
  std::optional<std::string> Failure;
};

class LinkStates {
  std::mutex Lock;
  std::map<const LTO *, LinkState> States;

public:
  void add(LTO &Link, Config &Conf) {
    std::lock_guard Guard(Lock);
    States.try_emplace(&Link, Link, Conf);
  }
  LinkState &operator[](const LTO &Link) {
    std::lock_guard Guard(Lock);
    return States.at(&Link);
  }
  void remove(const LTO &Link) {
    std::lock_guard Guard(Lock);
    States.erase(&Link);
  }
};

} // namespace

void LinkState::attempt(function_ref<Error()> Step) {
  if (!Failure)
    if (Error E = Step())
      Failure = toString(std::move(E));
}

// These arguments are parsed already: all that reads them is the cache key.
void LinkState::addToCacheKey(StringRef What, StringRef Bytes) {
  Conf.MllvmArgs.push_back(
      (What + "=" + toHex(BLAKE3::hash(arrayRefFromStringRef(Bytes)))).str());
}

Error LinkState::loadPlugins() {
  std::vector<std::string> Paths = Conf.PassPlugins;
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
  Passes.emplace(Conf);
  Phase = Passes->empty() ? Passing : Holding;
  return Error::success();
}

Error LinkState::refuseDistributedPasses(ArrayRef<BitcodeModule> Modules) {
  for (BitcodeModule BM : Modules) {
    Expected<BitcodeLTOInfo> Info = BM.getLTOInfo();
    if (!Info)
      return Info.takeError();
    if (Info->IsThinLTO)
      return createStringError(
          "the whole-program pass '" + Passes->getFirstName() +
          "' cannot run with --thinlto-index-only, --thinlto-emit-index-files "
          "or --thinlto-distributor, since back ends outside the linker would "
          "compile " +
          BM.getModuleIdentifier() + " untransformed: link without that flag");
  }
  return Error::success();
}

bool LinkState::hold(std::unique_ptr<InputFile> &Input,
                     ArrayRef<BitcodeModule> Modules,
                     ArrayRef<SymbolResolution> Resolutions) {
  if (Phase == Unstarted)
    attempt([&] { return loadPlugins(); });
  if (Phase != Holding) {
    attempt([&] { return Kinds.addFile(Modules); });
    return Failure.has_value();
  }
  if (IsDistributed)
    attempt([&] { return refuseDistributedPasses(Modules); });
  Passes->hold(std::move(Input), Modules, Resolutions);
  return true;
}

Error LinkState::runPasses() {
  Expected<std::string> Merged = Passes->run();
  if (!Merged)
    return Merged.takeError();
  addToCacheKey("merged", *Merged);
  Phase = Passing;
  return Passes->addFilesTo(Link);
}

Error LinkState::shareKinds() {
  if (Error E = Kinds.addFlags())
    return E;
  if (Kinds.empty())
    return Error::success();
  if (IsDistributed)
    if (Error E = Kinds.checkFilesStandAlone())
      return E;
  addToCacheKey("kinds", Kinds.str());
  Conf.PreOptModuleHook = [this, Next = std::move(Conf.PreOptModuleHook)](
                              unsigned Task, const Module &M) {
    // Only the hook's type is const, not the module.
    Kinds.writeTo(const_cast<Module &>(M));
    return !Next || Next(Task, M);
  };
  return Error::success();
}

void LinkState::release() {
  if (Phase == Holding)
    attempt([&] { return runPasses(); });
  if (Phase == Passing)
    attempt([&] { return shareKinds(); });
  Phase = Released;
}

Error LinkState::finish() {
  release();
  return Failure ? createStringError(*Failure) : Error::success();
}

// Never destroyed, since a linker's LTO object may be a global too.
static LinkStates &states() {
  static auto *All = new LinkStates;
  return *All;
}

void lto::beginLink(LTO &Link, Config &Conf) { states().add(Link, Conf); }

void lto::expectDistributedBackends(const LTO &Link) {
  states()[Link].IsDistributed = true;
}

bool lto::holdInput(const LTO &Link, std::unique_ptr<InputFile> &Input,
                    ArrayRef<BitcodeModule> Modules,
                    ArrayRef<SymbolResolution> Resolutions) {
  return states()[Link].hold(Input, Modules, Resolutions);
}

void lto::releaseInputs(const LTO &Link) { states()[Link].release(); }

Error lto::finishInputs(const LTO &Link) { return states()[Link].finish(); }

void lto::endLink(const LTO &Link) { states().remove(Link); }
