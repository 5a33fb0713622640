//===- TagTrace.h - What -carry-trace shows ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_AUDIT_TAGTRACE_H
#define LLVM_LIB_THROUGHLINE_CORE_AUDIT_TAGTRACE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>
#include <vector>

namespace llvm::carry {

struct Origin;

/// Prints where the chosen attachments are, after each pass that changes that.
class TagTrace {
public:
  struct Holder {
    /// It changes when the instruction is replaced, moved or given another
    /// opcode, and not when values are numbered anew.
    std::tuple<const void *, const void *, unsigned> Identity;
    std::string Text;
  };

  /// By the number of the origin.
  using Holders = std::map<unsigned, std::vector<Holder>>;

  static bool isOn();

  void consider(const Origin &O);
  bool follows(unsigned ID) const { return Titles.contains(ID); }
  bool empty() const { return Titles.empty(); }

  void update(StringRef Function, StringRef Pass, Holders Now);

private:
  DenseMap<unsigned, std::string> Titles;
  std::map<std::string, Holders, std::less<>> ByFunction;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_AUDIT_TAGTRACE_H
