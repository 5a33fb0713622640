//===- IfConversionRequest.h - Who asks -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the loop property that asks for forced if-conversion.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_IFCONVERSIONREQUEST_H
#define LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_IFCONVERSIONREQUEST_H

#include "llvm/ADT/StringRef.h"

namespace llvm {

class Function;
class MDNode;

inline constexpr StringLiteral IfConversionProperty = "llvm.loop.if_convert";

/// False spares a walk over its blocks.
bool mayAskForIfConversion(const Function &F);

/// \p Properties is a loop ID, or null.
bool asksForIfConversion(const MDNode *Properties);

} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_IFCONVERSIONREQUEST_H
