//===- AddedCode.h - Reasons for IR with no ID ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_ADDEDCODE_H
#define LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_ADDEDCODE_H

#include "Core/Propagation/IR/PassObserver.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::carry {

/// Gives a reason to each IR instruction that a pass makes and that takes over
/// from none. With no IDs to show that, only to what code generation inserts.
class AddedCode final : public PassObserver {
  /// Null if they are not carried.
  const KindInfo *IDs;
  const unsigned Reasons;
  SmallVector<WeakVH, 32> Made;
  SmallVector<PassRun, 8> Running;

  void explainMade();

public:
  explicit AddedCode(const KindTable &Kinds);
  static bool isNeeded(const KindTable &Kinds, Pipeline P);

  void beginPass(const PassRun &Pass) override;
  void endPass(const PassRun &Pass, bool DeletedItsUnit) override;
  void created(const Instruction &I) override;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_STABLEIDS_ADDEDCODE_H
