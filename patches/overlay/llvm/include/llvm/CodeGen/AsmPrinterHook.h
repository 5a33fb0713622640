//===- AsmPrinterHook.h - Act as code is emitted ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_ASMPRINTERHOOK_H
#define LLVM_CODEGEN_ASMPRINTERHOOK_H

#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <functional>

namespace llvm {

/// Lives for one module. It emits through its AsmPrinter's `OutStreamer`.
class AsmPrinterHook {
public:
  virtual ~AsmPrinterHook();

  /// False spares a function's instructions their two calls, unless another
  /// hook needs them.
  virtual bool watchesInstructions(const MachineFunction &MF) const {
    return true;
  }

  /// After the function's label, and after its end.
  virtual void beginFunction(const MachineFunction &) {}
  virtual void endFunction(const MachineFunction &) {}

  /// Around each instruction or bundle, those that emit nothing too.
  virtual void beginInstruction(const MachineInstr &) {}
  virtual void endInstruction(const MachineInstr &) {}

  /// After the label of a variable that has one.
  virtual void beginGlobal(const GlobalVariable &) {}

  virtual void endModule() {}
};

/// While this lives, each AsmPrinter gets a hook from its factory.
class RegisterAsmPrinterHook {
public:
  using Factory = std::function<std::unique_ptr<AsmPrinterHook>(AsmPrinter &)>;
  Factory Create;

  explicit RegisterAsmPrinterHook(Factory Create);
  RegisterAsmPrinterHook(const RegisterAsmPrinterHook &) = delete;
  ~RegisterAsmPrinterHook();
};

/// One hook that calls those of the plugins and, inside them, the fork's own.
std::unique_ptr<AsmPrinterHook> createAsmPrinterHooks(AsmPrinter &AP,
                                                      const Module &M);

} // namespace llvm

#endif // LLVM_CODEGEN_ASMPRINTERHOOK_H
