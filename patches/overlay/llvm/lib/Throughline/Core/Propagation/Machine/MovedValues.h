//===- MovedValues.h - Tags and names of moved values -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MOVEDVALUES_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MOVEDVALUES_H

#include "ValueSources.h"

namespace llvm {
class MachineFunction;

namespace carry {

/// Once registers are allocated: gives each spill, reload and copy the tags of
/// `value` kinds of what it moves, and adds that value's IDs to its reason.
void tagMovedValues(MachineFunction &MF, const ValueSources &Sources);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MOVEDVALUES_H
