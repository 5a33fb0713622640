//===- WholeProgram.h - Passes over a whole link ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A plugin's pass that collects facts from every bitcode file of a link,
/// merges them, and then transforms each file. All three steps end before LTO
/// links, renames or imports anything, so they are the same under full LTO and
/// ThinLTO, and every copy of a function is a copy of the transformed one.
///
/// Nothing here is defined in the LTO library, so that opt, llc and clang can
/// load the same plugin for its other passes.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LTO_WHOLEPROGRAM_H
#define LLVM_LTO_WHOLEPROGRAM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/PluginABI.h"
#include "llvm/Throughline/Features/WholePrograms/Registry.h"

namespace llvm {

namespace lto {
class HeldFile;
class WholeProgramRun;
} // namespace lto

/// A bitcode file of the link, and what the linker decided about its symbols.
class LinkedFile {
public:
  /// Its place in link order, from 0.
  unsigned getIndex() const { return Index; }

  /// As the linker's messages name it: a path, or an archive's member.
  StringRef getName() const { return Name; }

  /// Whether \p GV is a definition, and the one that the program will use.
  bool prevails(const GlobalValue &GV) const {
    return !GV.isDeclarationForLinker() && !Overridden.contains(GV.getName());
  }

  /// Whether code that no pass sees can name \p GV: a native object of the
  /// link refers to it, or the output exports it.
  bool isVisibleToNativeCode(const GlobalValue &GV) const {
    return VisibleToNativeCode.contains(GV.getName());
  }

private:
  friend lto::HeldFile;

  unsigned Index = 0;
  StringRef Name;
  StringSet<> Overridden, VisibleToNativeCode;
};

/// What the linker sees of a WholeProgramPass.
class WholeProgramPassBase {
public:
  virtual ~WholeProgramPassBase() = default;

private:
  friend lto::WholeProgramRun;

  virtual void begin(unsigned NumFiles) = 0;
  virtual Error runCollect(const Module &M, const LinkedFile &File) = 0;
  virtual Error runMerge(raw_ostream &CacheKey) = 0;
  virtual Error runTransform(Module &M, const LinkedFile &File) const = 0;
};

/// Lives for one link. `collect` and `transform` run for several files at once,
/// and each call has an LLVMContext of its own: \p Facts and \p Result must own
/// their strings, and point into no module.
///
/// A split LTO unit is one file of two modules. They get one call each, in
/// turn, with the same \p Facts.
template <typename Facts, typename Result>
class WholeProgramPass : public WholeProgramPassBase {
public:
  virtual Error collect(const Module &M, const LinkedFile &File,
                        Facts &Found) const = 0;

  /// \p Files is indexed by LinkedFile::getIndex.
  virtual Error merge(ArrayRef<Facts> Files, Result &Merged) = 0;

  /// Writes all of \p Merged, in a stable order, for ThinLTO's cache key.
  virtual void print(const Result &Merged, raw_ostream &OS) const = 0;

  /// May change anything but which external symbols \p M defines.
  virtual Error transform(Module &M, const LinkedFile &File,
                          const Result &Merged) const = 0;

private:
  void begin(unsigned NumFiles) final { FactsOfFiles.resize(NumFiles); }

  Error runCollect(const Module &M, const LinkedFile &File) final {
    return collect(M, File, FactsOfFiles[File.getIndex()]);
  }

  Error runMerge(raw_ostream &CacheKey) final {
    if (Error E = merge(FactsOfFiles, MergedResult))
      return E;
    print(MergedResult, CacheKey);
    return Error::success();
  }

  Error runTransform(Module &M, const LinkedFile &File) const final {
    return transform(M, File, MergedResult);
  }

  SmallVector<Facts, 0> FactsOfFiles;
  Result MergedResult{};
};

} // namespace llvm

#endif // LLVM_LTO_WHOLEPROGRAM_H
