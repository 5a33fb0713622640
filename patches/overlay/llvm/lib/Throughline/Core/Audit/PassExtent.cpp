//===- PassExtent.cpp - The functions that a pass runs on -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassExtent.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

SmallVector<Function *, 1> PassExtent::definitions() const {
  SmallVector<Function *, 1> Found;
  auto Add = [&](Value *V) {
    if (auto *F = cast_or_null<Function>(V); F && !F->empty())
      Found.push_back(F);
  };
  if (Whole)
    for (Function &F : *Whole)
      Add(&F);
  for_each(Some, Add);
  return Found;
}
