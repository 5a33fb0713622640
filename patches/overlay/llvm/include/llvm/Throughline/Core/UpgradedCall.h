//===- UpgradedCall.h - Tags of old intrinsics ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_UPGRADEDCALL_H
#define LLVM_THROUGHLINE_CORE_UPGRADEDCALL_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class BasicBlock;
class Instruction;
class MDNode;

namespace carry {

/// Spans the replacement of a call that an older LLVM stored, and gives its
/// tags to the code that takes its place. No tracker exists while IR is read.
class UpgradedCall {
  SmallVector<std::pair<unsigned, MDNode *>, 2> Tags;
  BasicBlock *Block = nullptr;
  /// Its neighbours, or null at an end of the block.
  Instruction *Before = nullptr;
  Instruction *After = nullptr;

public:
  UpgradedCall(Instruction &Call, Hook H);
  UpgradedCall(const UpgradedCall &) = delete;
  ~UpgradedCall();
};

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_UPGRADEDCALL_H
