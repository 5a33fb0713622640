//===- ClangOptions.h - The options of a clang job --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_DRIVERS_CLANGOPTIONS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_DRIVERS_CLANGOPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Passes/OptimizationLevel.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace llvm {

class TargetMachine;
class Triple;

namespace carry {

/// Named as in the wrapper's options.txt, without their dashes.
class ClangOptions {
public:
  /// Each of \p Words is a name, a space and a value.
  explicit ClangOptions(ArrayRef<std::string> Words);

  bool has(StringRef Name) const { return !values(Name).empty(); }
  SmallVector<StringRef, 1> values(ArrayRef<StringRef> Names) const;
  StringRef last(StringRef Name, StringRef Default = "") const;
  unsigned number(StringRef Name) const;

  /// Whichever of `-fNAME` and `-fno-NAME` is the last.
  bool isOn(StringRef Name, bool Default = false) const;

  OptimizationLevel level() const;

private:
  SmallVector<std::pair<StringRef, StringRef>, 0> All;
};

Expected<std::unique_ptr<TargetMachine>>
createTargetMachine(const ClangOptions &, const Triple &);

/// Prints as clang does, and honours -w, -Werror, -W and -R.
std::unique_ptr<DiagnosticHandler> createDiagnostics(const ClangOptions &,
                                                     StringRef File);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_DRIVERS_CLANGOPTIONS_H
