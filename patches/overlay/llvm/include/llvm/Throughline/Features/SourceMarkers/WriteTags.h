//===- WriteTags.h - Attaches the tags of source ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_WRITETAGS_H
#define LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_WRITETAGS_H

#include "llvm/IR/TagSet.h"
#include "llvm/Support/Error.h"

namespace llvm {

class Instruction;
class Loop;
class Module;

namespace carry {

/// Reads what stands in `tag(...)`, and makes \p M carry its kind.
Expected<CarriedTag> carrySourceTag(Module &M, StringRef Arguments);

void addSourceTag(Instruction &I, CarriedTag Tag);
void addSourceTag(Loop &L, CarriedTag Tag);
void addIfConvertRequest(Loop &L);

inline constexpr StringLiteral NoLoopWarning =
    "no loop is marked, since the next statement is not a loop that repeats";

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_SOURCEMARKERS_WRITETAGS_H
