//===- Hooks.h - What the plugin loaders call -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_PLUGINS_HOOKS_H
#define LLVM_THROUGHLINE_FEATURES_PLUGINS_HOOKS_H

#include "llvm/Throughline/Core/Hook.h"
#include <string>

namespace llvm {

/// Why the plugin at \p Path must not be loaded, or nothing if it may be.
std::string whyPluginIsRefused(const std::string &Path);

} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_PLUGINS_HOOKS_H
