//===- Link.h - The fork's part of an LTO link ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_FEATURES_WHOLEPROGRAMS_LINK_H
#define LLVM_THROUGHLINE_FEATURES_WHOLEPROGRAMS_LINK_H

#include "llvm/LTO/LTO.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm::lto {

class LinkedKinds;
class WholeProgramRun;

/// Runs the whole-program passes of one lto::LTO, which owns it, and merges the
/// `!llvm.carry` lists of its inputs.
class WholeProgramLink {
public:
  explicit WholeProgramLink(LTO &Link);
  ~WholeProgramLink();

  /// For a linker that writes index files: other processes will run ThinLTO's
  /// back ends on the input files as they are on disk.
  void expectDistributedBackends() { IsDistributed = true; }

  /// Returns whether it took \p Input, which runPassesAndAddInputs then adds.
  bool hold(std::unique_ptr<InputFile> &Input, ArrayRef<BitcodeModule> Modules,
            ArrayRef<SymbolResolution> Resolutions);

  /// The most ThinLTO back ends that the held inputs will need.
  unsigned getNumHeldTasks() const { return NumHeldTasks; }

  /// The first step of LTO::run. It also gives the first error of hold.
  Error runPassesAndAddInputs();

private:
  Error loadPlugins();
  Error countTasks(ArrayRef<BitcodeModule> Modules);
  Error runPasses();
  Error shareKinds();
  void addToCacheKey(StringRef What, StringRef Bytes);
  void attempt(function_ref<Error()> Step);

  LTO &Link;
  Config &Conf;
  enum { Unstarted, Holding, Passing } Phase = Unstarted;
  bool IsDistributed = false;
  unsigned NumHeldTasks = 0;
  std::unique_ptr<WholeProgramRun> Passes;
  std::unique_ptr<LinkedKinds> Kinds;
  /// Kept for LTO::run: a linker goes on after an error from LTO::add.
  std::optional<std::string> Failure;
};

} // namespace llvm::lto

#endif // LLVM_THROUGHLINE_FEATURES_WHOLEPROGRAMS_LINK_H
