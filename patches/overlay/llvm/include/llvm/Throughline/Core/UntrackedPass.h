//===- UntrackedPass.h - Passes that no tracker sees ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_UNTRACKEDPASS_H
#define LLVM_THROUGHLINE_CORE_UNTRACKEDPASS_H

#include "llvm/Throughline/Core/Hook.h"
#include <memory>

namespace llvm {

class Function;
class Module;

namespace carry {

/// Spans a pass, and does nothing if that is tracked. Otherwise a function that
/// it changes in any way loses all its claims.
class UntrackedPass {
  struct Notes;
  std::shared_ptr<Notes> Before;

  void begin(Module &M, Function *Only, Hook H);
  void end();

public:
  UntrackedPass(Module &M, Hook H) { begin(M, nullptr, H); }
  UntrackedPass(Function &F, Hook H);
  /// A manager of other units is inside one of those.
  template <typename Unit> UntrackedPass(Unit &, Hook) {}
  UntrackedPass(const UntrackedPass &) = delete;
  ~UntrackedPass() {
    if (Before)
      end();
  }
};

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_UNTRACKEDPASS_H
