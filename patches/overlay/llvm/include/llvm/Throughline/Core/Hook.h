//===- Hook.h - A named line in upstream's code -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A hook can merge cleanly into a new LLVM and be dead there. So each has a
/// name, and `cargo xtask hooks` shows that a test fails without it:
///
///   if (carry::Hook("early-cse"))
///     carry::mergeTags(*I, From);
///   IRTagScope Tags(*SI, carry::Hook("unfold-select"));
///
/// In a build with assertions, the variable THROUGHLINE_HOOK_OFF names one hook
/// to switch off, and THROUGHLINE_HOOK_LOG a file that gets a line for each
/// hook that is reached. They are no flags, since one test may run many tools.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_HOOK_H
#define LLVM_THROUGHLINE_CORE_HOOK_H

#include "llvm/Config/abi-breaking.h"
#include <atomic>

namespace llvm::carry {

/// True unless it is switched off. Without assertions, it is always true.
class Hook {
public:
  /// For callers that are no patch, such as a plugin. It is always on.
  constexpr Hook() = default;
  constexpr explicit Hook(const char *Name) : Name(Name) {}

  explicit operator bool() const {
#if LLVM_ENABLE_ABI_BREAKING_CHECKS
    return !Name || !MayBeWatched.load(std::memory_order_relaxed) ||
           reach(Name);
#else
    return true;
#endif
  }

  /// For a scope, which does nothing if it has no tracker.
  template <typename Tracker> Tracker *gate(Tracker *Found) const {
    return Found && *this ? Found : nullptr;
  }

private:
  [[maybe_unused]] const char *Name = nullptr;

  /// Cleared by the first hook that finds neither variable set.
  static std::atomic<bool> MayBeWatched;

  static bool reach(const char *Name);
};

} // namespace llvm::carry

#endif // LLVM_THROUGHLINE_CORE_HOOK_H
