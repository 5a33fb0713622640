//===- PluginList.h - The machine plugins that a module needs ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_PLUGINS_PLUGINLIST_H
#define LLVM_LIB_THROUGHLINE_FEATURES_PLUGINS_PLUGINLIST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm {

class BitcodeModule;

/// Each entry is a plugin's file name and the hash of its content.
inline constexpr StringLiteral PluginListName = "llvm.carry.plugins";

/// Fails if one of \p Modules lists a plugin that is not loaded.
Error requireListedPlugins(ArrayRef<BitcodeModule> Modules);

} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_PLUGINS_PLUGINLIST_H
