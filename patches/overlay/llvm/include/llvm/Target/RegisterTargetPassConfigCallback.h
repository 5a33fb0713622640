//===- RegisterTargetPassConfigCallback.h - Plugins -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The interface of LLVM 21, so that a plugin outlives a rebase.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TARGET_REGISTERTARGETPASSCONFIGCALLBACK_H
#define LLVM_TARGET_REGISTERTARGETPASSCONFIGCALLBACK_H

#include "llvm/Support/PluginABI.h"
#include "llvm/Target/TargetMachine.h"
#include <functional>

namespace llvm {

using PassConfigCallback = std::function<void(
    TargetMachine &, legacy::PassManagerBase &, TargetPassConfig *)>;

/// While this lives, its callback sees each code generation pipeline before any
/// pass is added. llvm/CodeGen/PluginPasses.h has what it can ask for.
class RegisterTargetPassConfigCallback {
public:
  PassConfigCallback Callback;

  explicit RegisterTargetPassConfigCallback(PassConfigCallback &&C);
  RegisterTargetPassConfigCallback(const RegisterTargetPassConfigCallback &) =
      delete;
  ~RegisterTargetPassConfigCallback();
};

void invokeGlobalTargetPassConfigCallbacks(TargetMachine &TM,
                                           legacy::PassManagerBase &PM,
                                           TargetPassConfig *PassConfig);

} // namespace llvm

#endif // LLVM_TARGET_REGISTERTARGETPASSCONFIGCALLBACK_H
