//===- VerifyTags.h - What the verifier asks of tags ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_VERIFYTAGS_H
#define LLVM_THROUGHLINE_CORE_VERIFYTAGS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class MDNode;
class Module;

namespace carry {

/// Whether \p Node is a set or another holder of tags, in a module that carries
/// a kind. Any node can be a tag, a `DILocation` too. \p Fault is what is wrong
/// with the holder, if anything.
bool holdsTags(const Module &M, const MDNode &Node, StringRef &Fault);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_VERIFYTAGS_H
