//===- PassExtent.h - The functions that a pass runs on ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_PASSEXTENT_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_PASSEXTENT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::carry {

/// The functions that a pass runs on, less those that it has deleted.
class PassExtent {
  Module *Whole = nullptr;
  SmallVector<WeakVH, 1> Some;
  bool IsOneFunction = false;

public:
  explicit PassExtent(Module &M) : Whole(&M) {}
  explicit PassExtent(Function &F) : Some{&F}, IsOneFunction(true) {}
  explicit PassExtent(ArrayRef<Function *> Cycle)
      : Some(Cycle.begin(), Cycle.end()) {}

  bool isWholeModule() const { return Whole; }
  bool isOneFunction() const { return IsOneFunction; }
  SmallVector<Function *, 1> definitions() const;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_PASSEXTENT_H
