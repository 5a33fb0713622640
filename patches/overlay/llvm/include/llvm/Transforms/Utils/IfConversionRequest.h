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

#ifndef LLVM_TRANSFORMS_UTILS_IFCONVERSIONREQUEST_H
#define LLVM_TRANSFORMS_UTILS_IFCONVERSIONREQUEST_H

#include "llvm/IR/LoopTagMetadata.h"

namespace llvm {

class Loop;
class MDNode;

/// \p Properties is a loop ID, or null.
bool asksForIfConversion(const MDNode *Properties);

/// Also sees a request that is hidden while the optimizer runs.
bool asksForIfConversion(const Loop &L);

} // namespace llvm

#endif // LLVM_TRANSFORMS_UTILS_IFCONVERSIONREQUEST_H
