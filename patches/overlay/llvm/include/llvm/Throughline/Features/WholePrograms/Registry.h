//===- Registry.h - Passes for links ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_WHOLEPROGRAMS_REGISTRY_H
#define LLVM_THROUGHLINE_FEATURES_WHOLEPROGRAMS_REGISTRY_H

#include "llvm/ADT/StringRef.h"
#include <functional>
#include <memory>
#include <vector>

namespace llvm {

class WholeProgramPassBase;

/// While this lives, each link runs a pass from its factory: see
/// llvm/LTO/WholeProgram.h. Other tools ignore it.
class RegisterWholeProgramPass {
public:
  using Factory = std::function<std::unique_ptr<WholeProgramPassBase>()>;
  std::string Name;
  Factory Create;

  RegisterWholeProgramPass(StringRef Name, Factory Create);
  RegisterWholeProgramPass(const RegisterWholeProgramPass &) = delete;
  ~RegisterWholeProgramPass();

  static std::vector<const RegisterWholeProgramPass *> getAll();
};

} // namespace llvm

#endif // LLVM_THROUGHLINE_FEATURES_WHOLEPROGRAMS_REGISTRY_H
