//===- Declarations.h - Before a function or global -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_THROUGHLINE_PRAGMA_DECLARATIONS_H
#define LLVM_TOOLS_THROUGHLINE_PRAGMA_DECLARATIONS_H

#include "Pragma.h"
#include "clang/AST/DeclBase.h"

namespace clang::throughline {

/// If \p D declares a function or a global, gives it a marker for each pragma
/// before it. Later declarations and instantiations inherit those.
void tagDeclaration(Decl &D, PragmaReader &Reader);

} // namespace clang::throughline

#endif // LLVM_TOOLS_THROUGHLINE_PRAGMA_DECLARATIONS_H
