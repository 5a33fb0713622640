//===- ForkVersion.cpp - The fork in --version ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/ForkVersion.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"
#include <mutex>

// The build writes the file, so a tree that was patched by hand has none.
static constexpr char Version[] =
#if __has_include("ForkVersion.inc")
#include "ForkVersion.inc"
#else
    "Throughline, patches unknown"
#endif
    ;

void llvm::addForkVersionPrinter() {
  static std::once_flag Once;
  std::call_once(Once, cl::AddExtraVersionPrinter,
                 [](raw_ostream &OS) { OS << "  " << Version << '\n'; });
}
