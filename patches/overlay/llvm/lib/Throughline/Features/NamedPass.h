//===- NamedPass.h - Make a module pass known by name -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_NAMEDPASS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_NAMEDPASS_H

#include "llvm/Passes/PassBuilder.h"

namespace llvm::carry {

template <typename Pass> void registerName(PassBuilder &PB) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->registerClassToPassNameCallback(
        [PIC] { PIC->addClassToPassName(Pass::name(), Pass::PipelineName); });
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement> Inner) {
        if (Name != Pass::PipelineName || !Inner.empty())
          return false;
        Passes.addPass(Pass());
        return true;
      });
}

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_NAMEDPASS_H
