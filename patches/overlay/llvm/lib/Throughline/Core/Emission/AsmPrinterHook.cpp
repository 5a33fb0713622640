//===- AsmPrinterHook.cpp - Act as code is emitted ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Registrations.h"
#include "TagEmitters.h"

using namespace llvm;

static auto &factories() {
  static Registrations<RegisterAsmPrinterHook> All;
  return All;
}

AsmPrinterHook::~AsmPrinterHook() = default;

RegisterAsmPrinterHook::RegisterAsmPrinterHook(Factory Create)
    : Create(std::move(Create)) {
  factories().add(this);
}

RegisterAsmPrinterHook::~RegisterAsmPrinterHook() { factories().remove(this); }

namespace {
/// The first hook is the outermost.
struct NestedHooks : AsmPrinterHook {
  SmallVector<std::unique_ptr<AsmPrinterHook>, 4> Hooks;

  void add(std::unique_ptr<AsmPrinterHook> Hook) {
    if (Hook)
      Hooks.push_back(std::move(Hook));
  }
  void beginFunction(const MachineFunction &MF) override {
    for (auto &Hook : Hooks)
      Hook->beginFunction(MF);
  }
  void endFunction(const MachineFunction &MF) override {
    for (auto &Hook : reverse(Hooks))
      Hook->endFunction(MF);
  }
  void beginInstruction(const MachineInstr &MI) override {
    for (auto &Hook : Hooks)
      Hook->beginInstruction(MI);
  }
  void endInstruction(const MachineInstr &MI) override {
    for (auto &Hook : reverse(Hooks))
      Hook->endInstruction(MI);
  }
  void beginGlobal(const GlobalVariable &Global) override {
    for (auto &Hook : Hooks)
      Hook->beginGlobal(Global);
  }
  void endModule() override {
    for (auto &Hook : reverse(Hooks))
      Hook->endModule();
  }
};
} // namespace

std::unique_ptr<AsmPrinterHook> llvm::createAsmPrinterHooks(AsmPrinter &AP,
                                                            const Module &M) {
  auto All = std::make_unique<NestedHooks>();
  for (const RegisterAsmPrinterHook *Registered : factories().snapshot())
    All->add(Registered->Create(AP));
  All->add(carry::createTagSection(AP, M, /*IsAlone=*/All->Hooks.empty()));
  All->add(carry::createTagSymbols(AP, M));
  All->add(carry::createTagComments(AP, M));
  if (All->Hooks.size() == 1)
    return All->Hooks.pop_back_val();
  return All;
}
