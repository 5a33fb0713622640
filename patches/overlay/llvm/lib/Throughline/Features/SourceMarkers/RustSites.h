//===- RustSites.h - Where Rust source has tags -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A marker in Rust would change what rustc inlines. So the macros leave only
/// the code, `cargo throughline` lists their places in a JSON file, and debug
/// locations tell which instructions were written there.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTSITES_H
#define LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTSITES_H

#include "llvm/ADT/IntervalTree.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Error.h"

namespace llvm::carry {

/// Columns count bytes from 1, and the end is not part of it.
struct SourceRange {
  /// The MD5 of the file, which no remapping of paths changes.
  std::string File;
  uint64_t Line, Column, EndLine, EndColumn;

  bool contains(const DILocation &At) const;
};

/// One use of a macro.
struct RustSite {
  enum { Code, Loop, Function } Subject;
  /// For messages.
  std::string Place;
  /// In the syntax of the pragma.
  std::string Tag;
  std::vector<SourceRange> Ranges;
  /// For a loop: the loops and the macros that are written inside it.
  std::vector<SourceRange> Inner;
  std::string FunctionName;
  /// Whether rustc may have merged or moved its loads and stores.
  bool IsOptimized;
};

class RustSites {
public:
  static Expected<std::unique_ptr<RustSites>> read(StringRef Path);

  ArrayRef<RustSite> all() const { return Sites; }

  /// Those around the location itself, wherever it is inlined, in their order.
  SmallVector<const RustSite *, 2> around(const DILocation &At) const;

private:
  using Tree = IntervalTree<uint64_t, const RustSite *>;

  std::vector<RustSite> Sites;
  Tree::Allocator Memory;
  StringMap<Tree> ByFile;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTSITES_H
