//===- IfConversionRequest.cpp - Who asks ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IfConversionRequest.h"
#include "Core/Storage/Context.h"
#include "Features/Loops/LoopTagMetadata.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Throughline/Features/IfConversion/Hooks.h"

using namespace llvm;

bool llvm::mayAskForIfConversion(const Function &F) {
  return carry::mayMention(F.getContext(), IfConversionProperty);
}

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
