//===- WholeProgramRun.h - Collect, merge, transform ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_WHOLEPROGRAMRUN_H
#define LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_WHOLEPROGRAMRUN_H

#include "HeldFile.h"
#include <deque>

namespace llvm::lto {

/// The registered whole-program passes, and the files of one link.
class WholeProgramRun {
public:
  explicit WholeProgramRun(const Config &Conf);

  bool empty() const { return Passes.empty(); }
  StringRef getFirstName() const { return Passes.front().Name; }

  void hold(std::unique_ptr<InputFile> Input, ArrayRef<BitcodeModule> Modules,
            ArrayRef<SymbolResolution> Resolutions);

  /// Runs all three steps, and returns the merged results as printed.
  Expected<std::string> run();

  Error addFilesTo(LTO &Link);

private:
  struct NamedPass {
    std::string Name;
    std::unique_ptr<WholeProgramPassBase> Steps;
  };

  Error forEachFile(function_ref<Error(HeldFile &)> Step);
  Error collect(HeldFile &File);
  Expected<std::string> merge();
  Error transform(HeldFile &File);

  const Config &Conf;
  std::vector<NamedPass> Passes;
  std::deque<HeldFile> Files;
};

} // namespace llvm::lto

#endif // LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_WHOLEPROGRAMRUN_H
