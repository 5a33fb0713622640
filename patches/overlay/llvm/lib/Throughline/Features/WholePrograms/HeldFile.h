//===- HeldFile.h - An input that LTO has not seen yet ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_HELDFILE_H
#define LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_HELDFILE_H

#include "llvm/LTO/LTO.h"
#include "llvm/LTO/WholeProgram.h"

namespace llvm::lto {

/// A bitcode file that waits, with its resolutions, to be rewritten.
class HeldFile {
public:
  HeldFile(unsigned Index, std::unique_ptr<InputFile> Input,
           ArrayRef<BitcodeModule> Modules,
           ArrayRef<SymbolResolution> Resolutions);

  const LinkedFile &describe() const { return Description; }

  /// Visits each of its modules, parsed into a new context.
  Error read(const Config &Conf, function_ref<Error(Module &)> Visit) const;

  /// Becomes the bitcode of its modules after \p Change. Their summaries and
  /// hashes are made anew, so importing and caching follow what was changed.
  Error rewrite(const Config &Conf, function_ref<Error(Module &)> Change);

  /// This must outlive the link's use of the bitcode.
  Error addTo(LTO &Link);

private:
  Error adopt(std::unique_ptr<InputFile> Rewritten);

  LinkedFile Description;
  std::unique_ptr<InputFile> Input;
  /// As the compiler wrote them.
  SmallVector<BitcodeModule, 1> Modules;
  std::vector<SymbolResolution> Resolutions;
  SmallVector<char, 0> Bitcode;
};

} // namespace llvm::lto

#endif // LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_HELDFILE_H
