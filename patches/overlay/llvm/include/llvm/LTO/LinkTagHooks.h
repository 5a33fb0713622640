//===- LinkTagHooks.h - Hooks in an LTO link --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What lto::LTO calls, in this order, to run whole-program passes and to merge
/// the `!llvm.carry` lists of its inputs.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LTO_LINKTAGHOOKS_H
#define LLVM_LTO_LINKTAGHOOKS_H

#include "llvm/LTO/LTO.h"

namespace llvm::lto {

void beginLink(LTO &Link, Config &Conf);

/// For a linker that writes index files: other processes will run ThinLTO's
/// back ends on the input files as they are on disk.
void expectDistributedBackends(const LTO &Link);

/// Returns whether it took \p Input, which releaseInputs then adds again.
bool holdInput(const LTO &Link, std::unique_ptr<InputFile> &Input,
               ArrayRef<BitcodeModule> Modules,
               ArrayRef<SymbolResolution> Resolutions);

/// All inputs are known. Only the first call does anything.
void releaseInputs(const LTO &Link);

/// Releases the inputs, and returns the first error of any of these hooks.
Error finishInputs(const LTO &Link);

void endLink(const LTO &Link);

} // namespace llvm::lto

#endif // LLVM_LTO_LINKTAGHOOKS_H
