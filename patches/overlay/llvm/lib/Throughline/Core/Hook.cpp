//===- Hook.cpp - A named line in upstream's code -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/Hook.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>
#include <mutex>

using namespace llvm;

std::atomic<bool> carry::Hook::MayBeWatched = true;

static void logOnce(const char *Name, StringRef Log) {
  static std::mutex Lock;
  // Never destroyed, since a global's destructor may still reach a hook.
  static auto *Logged = new SmallPtrSet<const char *, 32>;
  std::lock_guard Guard(Lock);
  if (!Logged->insert(Name).second)
    return;
  std::error_code Failure;
  raw_fd_ostream OS(Log, Failure, sys::fs::OF_Append);
  if (Failure)
    reportFatalUsageError("THROUGHLINE_HOOK_LOG: cannot write " + Log + ": " +
                          Failure.message());
  OS << Name << '\n';
}

bool carry::Hook::reach(const char *Name) {
  static const StringRef Off = std::getenv("THROUGHLINE_HOOK_OFF");
  static const StringRef Log = std::getenv("THROUGHLINE_HOOK_LOG");
  if (!Log.empty())
    logOnce(Name, Log);
  else if (Off.empty())
    MayBeWatched.store(false, std::memory_order_relaxed);
  return Off != Name;
}
