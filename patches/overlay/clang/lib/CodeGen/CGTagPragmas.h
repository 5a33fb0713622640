//===- CGTagPragmas.h - Tags the code of statements -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_CODEGEN_CGTAGPRAGMAS_H
#define LLVM_CLANG_LIB_CODEGEN_CGTAGPRAGMAS_H

#include "llvm/Throughline/Core/Hook.h"
#include <memory>

namespace clang {

class Stmt;

namespace CodeGen {

class CodeGenFunction;

/// Notes which code the statements of a function became, and tags it once the
/// function is whole. It adds no instruction, which would change the blocks.
class TagPragmaEmitter {
  struct Work;
  struct Open;
  std::unique_ptr<Work> Pending;

public:
  TagPragmaEmitter();
  ~TagPragmaEmitter();

  /// Lives while a statement is emitted.
  class Scope {
    std::unique_ptr<Open> Tagged;

  public:
    Scope(CodeGenFunction &CGF, const Stmt &S, llvm::carry::Hook);
    ~Scope();
  };

  void finish(CodeGenFunction &CGF);
};

} // namespace CodeGen
} // namespace clang

#endif // LLVM_CLANG_LIB_CODEGEN_CGTAGPRAGMAS_H
