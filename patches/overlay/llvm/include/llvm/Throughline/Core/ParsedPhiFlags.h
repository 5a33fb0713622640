//===- ParsedPhiFlags.h - A tagged phi's fast-math flags --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_PARSEDPHIFLAGS_H
#define LLVM_THROUGHLINE_CORE_PARSEDPHIFLAGS_H

#include "llvm/IR/FMF.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class Instruction;
class Module;

namespace carry {

/// The parser is about to drop \p Flags, since attachments follow \p Phi.
void holdPhiFlags(Instruction &Phi, FastMathFlags Flags);

/// Gives the flags back to each phi whose attachments are all tags. The kinds
/// are known only at the end of the module.
void restorePhiFlags(Module &M);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_PARSEDPHIFLAGS_H
