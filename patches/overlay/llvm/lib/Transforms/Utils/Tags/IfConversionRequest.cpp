//===- IfConversionRequest.cpp - Who asks ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/IfConversionRequest.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/LoopTagMetadata.h"

using namespace llvm;

bool llvm::asksForIfConversion(const MDNode *Properties) {
  return Properties &&
         any_of(Properties->operands(), [](const Metadata *Operand) {
           auto *Property = dyn_cast_or_null<MDTuple>(Operand);
           return Property && Property->getNumOperands() &&
                  Property->getOperand(0) &&
                  Property->getOperand(0).equalsStr(IfConversionProperty);
         });
}

bool llvm::asksForIfConversion(const Loop &L) {
  return asksForIfConversion(L.getLoopID()) ||
         asksForIfConversion(carry::LoopStamp::of(*L.getHeader()).record());
}
