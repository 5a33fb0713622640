//===- SameAccess.h - Is a new access part of an old one? -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_SAMEACCESS_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_SAMEACCESS_H

namespace llvm {

class Instruction;

namespace carry {

/// Whether \p New, in the place of \p Old, does nothing to memory that \p Old
/// did not. Code generation only lowers, so there any access in the place of an
/// intrinsic or an atomic one is a piece of it.
bool isPartOf(const Instruction &New, const Instruction &Old, bool IsLowering);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_SAMEACCESS_H
