//===- PluginABI.h - Which LLVM a plugin is for -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_SUPPORT_PLUGINABI_H
#define LLVM_SUPPORT_PLUGINABI_H

#include "llvm/Config/abi-breaking.h"
#include "llvm/Config/llvm-config.h"

#define LLVM_PLUGIN_STAMP_PREFIX "Throughline ABI "

namespace llvm {

/// Every file that knows the layout of a MachineInstr holds this text. Raise
/// the number when a field of an upstream class is added or changed, or what a
/// public header's inline code calls.
#if defined(__GNUC__) && defined(__ELF__)
__attribute__((used, retain))
#elif defined(__GNUC__)
__attribute__((used))
#endif
inline constexpr char PluginStamp[] =
    LLVM_PLUGIN_STAMP_PREFIX "6 on LLVM " LLVM_VERSION_STRING
#if LLVM_ENABLE_ABI_BREAKING_CHECKS
                             " with assertions";
#else
                             " without assertions";
#endif

} // namespace llvm

#endif // LLVM_SUPPORT_PLUGINABI_H
