//===- TagPragmas.h - What the pragmas of tags say --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Notes beside the AST, by where their statement starts. The statements stay
/// as they are, so the code does too, and each instantiation finds its
/// template's notes. A precompiled file holds each as a PragmaCommentDecl,
/// which all that import it read.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_AST_TAGPRAGMAS_H
#define LLVM_CLANG_AST_TAGPRAGMAS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {

class TagPragmas {
public:
  /// Each note starts with one of these. What stood in `tag(...)` follows.
  static constexpr llvm::StringLiteral Statement = "throughline.statement ";
  /// At a loop. The note at its body says what to do.
  static constexpr llvm::StringLiteral Loop = "throughline.loop ";
  /// With nothing after it, it stands for `if_convert`.
  static constexpr llvm::StringLiteral Body = "throughline.body ";

  /// \p Text must last as long as the AST. Any other text is ignored.
  void add(SourceLocation Start, StringRef Text) {
    if (Text.starts_with("throughline.") && !has(Start, Text))
      Notes[Start].push_back(Text);
  }
  bool has(SourceLocation Start, StringRef Text) const {
    return llvm::is_contained(at(Start), Text);
  }
  SmallVector<StringRef, 1> at(SourceLocation Start) const {
    return Notes.lookup(Start);
  }
  bool empty() const { return Notes.empty(); }

private:
  llvm::DenseMap<SourceLocation, SmallVector<StringRef, 1>> Notes;
};

} // namespace clang

#endif // LLVM_CLANG_AST_TAGPRAGMAS_H
