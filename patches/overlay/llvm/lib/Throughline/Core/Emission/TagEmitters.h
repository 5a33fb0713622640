//===- TagEmitters.h - The hooks that write tags out ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_TAGEMITTERS_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_TAGEMITTERS_H

#include "llvm/CodeGen/AsmPrinterHook.h"
#include "llvm/IR/TagSet.h"

namespace llvm::carry {

/// Each is null unless its flag asks for it. \p IsAlone says that no other hook
/// can put bytes between two instructions.
std::unique_ptr<AsmPrinterHook> createTagSection(AsmPrinter &AP,
                                                 const Module &M, bool IsAlone);
std::unique_ptr<AsmPrinterHook> createTagSymbols(AsmPrinter &AP,
                                                 const Module &M);
std::unique_ptr<AsmPrinterHook> createTagComments(AsmPrinter &AP,
                                                  const Module &M);

/// The tags of an instruction or a bundle, if it emits code.
TagSet emittedTags(const MachineInstr &MI);

void warn(const Module &M, const Twine &Message);

/// An error if the assembler pads code in a way that depends on its labels.
void refuseIfLabelsMovePadding(const AsmPrinter &AP, const Module &M,
                               StringRef Remedy);

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_TAGEMITTERS_H
