//===- Hooks.h - What the plugin loaders call -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_PLUGINS_HOOKS_H
#define LLVM_THROUGHLINE_FEATURES_PLUGINS_HOOKS_H

#include "llvm/Throughline/Core/Hook.h"
#include <string>
#include <vector>

namespace llvm {

class PassBuilder;
class raw_ostream;

/// Why the plugin at \p Path must not be loaded. If it may be, this returns
/// nothing, and counts it as loaded.
std::string admitPlugin(const std::string &Path);

/// One that adds to code generation. Either field tells it.
struct MachinePlugin {
  std::string FileName;
  std::string Hash;
};

std::vector<MachinePlugin> getMachinePlugins();

/// Makes each default pipeline list those in the module, for its link.
void registerPluginList(PassBuilder &PB);

/// Line markers for the end of preprocessed source. From them a compiler cache
/// learns that the result depends on the files of the \p Plugins, and of those
/// that the \p Options load.
void printPluginMarkers(raw_ostream &OS, std::vector<std::string> Plugins,
                        const std::vector<std::string> &Options);

} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_PLUGINS_HOOKS_H
