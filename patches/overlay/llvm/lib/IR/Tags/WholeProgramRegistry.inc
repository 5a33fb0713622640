//===- WholeProgramRegistry.inc - Passes for links ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Part of PassRegistry.cpp, which every tool links. As an object of its own it
// would be missing from those that never call it, and a plugin would not load.

#include "llvm/IR/WholeProgramRegistry.h"
#include "llvm/Support/PluginRegistration.h"

static auto &wholeProgramPasses() {
  static PluginRegistrations<RegisterWholeProgramPass> All;
  return All;
}

RegisterWholeProgramPass::RegisterWholeProgramPass(StringRef Name,
                                                   Factory Create)
    : Name(Name), Create(std::move(Create)) {
  wholeProgramPasses().add(this);
}

RegisterWholeProgramPass::~RegisterWholeProgramPass() {
  wholeProgramPasses().remove(this);
}

std::vector<const RegisterWholeProgramPass *>
RegisterWholeProgramPass::getAll() {
  return wholeProgramPasses().snapshot();
}
