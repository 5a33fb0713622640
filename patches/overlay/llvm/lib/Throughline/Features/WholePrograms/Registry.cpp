//===- Registry.cpp - Passes for links ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Features/WholePrograms/Registry.h"
#include "Core/Registrations.h"

using namespace llvm;

static auto &wholeProgramPasses() {
  static Registrations<RegisterWholeProgramPass> All;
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
