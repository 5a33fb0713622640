//===- RustTags.h - Tags from Rust source -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTTAGS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTTAGS_H

#include "llvm/IR/PassManager.h"

namespace llvm::carry {

/// Attaches the tags that the file `-rust-sites` lists.
struct LowerRustTagsPass : PassInfoMixin<LowerRustTagsPass> {
  static constexpr StringLiteral PipelineName = "lower-rust-tags";
  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
};

/// For a crate that has line tables only so that its tags can be placed.
struct DropDebugInfoPass : PassInfoMixin<DropDebugInfoPass> {
  static constexpr StringLiteral PipelineName = "drop-debug-info";
  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_RUSTTAGS_H
