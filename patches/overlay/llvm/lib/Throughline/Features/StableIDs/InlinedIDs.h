//===- InlinedIDs.h - The chain of inlined calls ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_INLINEDIDS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_INLINEDIDS_H

#include "Core/Propagation/IR/PassObserver.h"

namespace llvm::carry {

/// Where IDs have the policy `inline`, an instruction has its own and those of
/// the calls around it. `!ir.inlined !{i64 ID, i64 Call}` tells them apart.
class InlinedIDs final : public PassObserver {
public:
  static constexpr StringLiteral Kind = "ir.inlined";

  /// Lists the kind if \p M calls for it.
  static void addKind(Module &M);

  void inlining(const Instruction &Call, Instruction &I) override;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_INLINEDIDS_H
