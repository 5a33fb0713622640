//===- PluginCheck.cpp - Which LLVM a plugin is for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PluginABI.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Throughline/Features/Plugins/Hooks.h"
#include <mutex>

using namespace llvm;

/// Parts of symbol names. A plugin that has one and no stamp is not for us.
static constexpr StringLiteral ForeignWithoutStamp[] = {
    "4llvm19MachineFunctionPass", "4llvm32RegisterTargetPassConfigCallback",
#if LLVM_ENABLE_ABI_BREAKING_CHECKS
    "4llvm24DisableABIBreakingChecks"
#else
    "4llvm23EnableABIBreakingChecks"
#endif
};

static std::string whyRefused(const std::string &Path, StringRef Bytes) {
  if (Bytes.contains(PluginStamp))
    return "";
  StringRef BuiltFor =
      Bytes.substr(Bytes.find(LLVM_PLUGIN_STAMP_PREFIX)).take_until([](char C) {
        return C == '\0';
      });
  if (BuiltFor.empty() && none_of(ForeignWithoutStamp, [&](StringRef Name) {
        return Bytes.contains(Name);
      }))
    return "";
  return ("the plugin '" + Path + "' was built for " +
          (BuiltFor.empty() ? "another LLVM" : BuiltFor) + ", and this is " +
          PluginStamp + ": compile it again with this install's headers")
      .str();
}

static std::string hashOf(StringRef Bytes) {
  return toHex(BLAKE3::hash<16>(arrayRefFromStringRef(Bytes)), true);
}

namespace {
/// A process never unloads a plugin, and ThinLTO loads them on many threads.
struct LoadedPlugins {
  std::mutex Lock;
  std::vector<MachinePlugin> All;

  static LoadedPlugins &get() {
    static LoadedPlugins Only;
    return Only;
  }
};
} // namespace

// This reads the file, since to load it is to run its constructors.
std::string llvm::admitPlugin(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path);
  StringRef Bytes = File ? (*File)->getBuffer() : "";
  std::string Why = whyRefused(Path, Bytes);
  if (Why.empty() &&
      (Bytes.contains("4llvm32RegisterTargetPassConfigCallback") ||
       Bytes.contains("4llvm22RegisterAsmPrinterHook"))) {
    MachinePlugin New{sys::path::filename(Path).str(), hashOf(Bytes)};
    LoadedPlugins &Loaded = LoadedPlugins::get();
    std::lock_guard Guard(Loaded.Lock);
    if (none_of(Loaded.All, [&](auto &Old) { return Old.Hash == New.Hash; }))
      Loaded.All.push_back(New);
  }
  return Why;
}

std::vector<MachinePlugin> llvm::getMachinePlugins() {
  std::lock_guard Guard(LoadedPlugins::get().Lock);
  return LoadedPlugins::get().All;
}

/// Other bytes stay as they are, since ccache reads the name with no escapes.
static std::string escaped(StringRef Path) {
  std::string Text;
  for (char C : Path)
    Text += C == '\n'   ? "\\n"
            : C == '"'  ? "\\\""
            : C == '\\' ? "\\\\"
                        : std::string(1, C);
  return Text;
}

void llvm::printPluginMarkers(raw_ostream &OS, std::vector<std::string> Plugins,
                              const std::vector<std::string> &Options) {
  for (StringRef Option : Options)
    if (Option = Option.ltrim('-'); Option.consume_front("load="))
      Plugins.push_back(Option.str());
  for (const std::string &Path : Plugins)
    if (auto File = MemoryBuffer::getFile(Path))
      OS << "# 1 \"" << escaped(Path) << "\"\n# 1 \"<plugin "
         << hashOf((*File)->getBuffer()) << ">\"\n";
}
