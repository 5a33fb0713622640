//===- PluginCheck.cpp - Which LLVM a plugin is for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/PluginABI.h"
#include "llvm/Throughline/Features/Plugins/Hooks.h"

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

// This reads the file, since to load it is to run its constructors.
std::string llvm::whyPluginIsRefused(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path);
  StringRef Bytes = File ? (*File)->getBuffer() : "";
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
