//===- DeferredIRScope.h - A scope in which nothing happens -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A pass opens a scope for each instruction, and rewrites few. CodeGenPrepare
/// even starts again after each change to control flow. So a scope begins with
/// the first thing that happens in it, and until then calls nothing.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_DEFERREDIRSCOPE_H
#define LLVM_THROUGHLINE_CORE_DEFERREDIRSCOPE_H

#include "llvm/IR/Instruction.h"
#include "llvm/IR/Type.h"
#include <atomic>

namespace llvm::carry {

/// The tracked runs of all contexts. A thread always sees the one that it made.
extern std::atomic<unsigned> NumRuns;

/// False lets a hook return before it has looked for its context.
inline bool anyRunExists() { return NumRuns.load(std::memory_order_relaxed); }

/// The part of the IR tracker that upstream's files see.
class DeferredIRScope {
public:
  /// Null if the tracker must be asked.
  static DeferredIRScope *tryToOpen(const Instruction &Source) {
    DeferredIRScope *Own = OfThread;
    if (!Own || Own->IdleContext != &Source.getType()->getContext())
      return nullptr;
    Own->open(Source);
    return Own;
  }

  /// False if the scope has begun.
  bool tryToClose() {
    if (!DeferredSource)
      return false;
    DeferredSource = nullptr;
    IdleContext = &Ctx;
    return true;
  }

protected:
  explicit DeferredIRScope(LLVMContext &Ctx) : Ctx(Ctx) { OfThread = this; }
  ~DeferredIRScope() { OfThread = nullptr; }

  /// No rewrite may be under way.
  void open(const Instruction &Source) {
    IdleContext = nullptr;
    DeferredSource = &Source;
  }

  /// Something happens. Returns the source of a scope that must now begin.
  const Instruction *takeSource() {
    IdleContext = nullptr;
    return std::exchange(DeferredSource, nullptr);
  }

private:
  /// Only a short cut to the tracker of the thread's latest run.
  static LLVM_THREAD_LOCAL DeferredIRScope *OfThread;

  const LLVMContext &Ctx;
  /// Null unless nothing has happened since a scope closed.
  const LLVMContext *IdleContext = nullptr;
  const Instruction *DeferredSource = nullptr;
};

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_CORE_DEFERREDIRSCOPE_H
