//===- GlobalTagHooks.h - Tags of functions and globals ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_GLOBALTAGHOOKS_H
#define LLVM_THROUGHLINE_CORE_GLOBALTAGHOOKS_H

#include "llvm/Throughline/Core/Hook.h"
#include <cstdint>

namespace llvm {
class GlobalObject;

namespace carry {

/// \p New is \p Old in another form, or a piece of it.
void copyGlobalTags(GlobalObject &New, const GlobalObject &Old);

/// \p Kept now stands for \p Equal too.
void mergeGlobalTags(GlobalObject &Kept, const GlobalObject &Equal);

/// \p Part is about to go, and lies at \p Offset in \p Whole, which has just
/// got a copy of its metadata.
void keepTagsOnPart(GlobalObject &Whole, const GlobalObject &Part,
                    uint64_t Offset);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_GLOBALTAGHOOKS_H
