//===- Markers.h - Marker calls in IR ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The IR that clang makes of the markers of llvm/Support/SourceMarkers.h.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_MARKERS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_MARKERS_H

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Throughline/Features/SourceMarkers/MarkerSyntax.h"

namespace llvm::carry {

/// Reports at the place that the two operands of an annotation name.
void diagnoseAt(Value &File, Value &Line, DiagnosticSeverity Severity,
                const Twine &Message);

struct Marker {
  CallInst *Call;
  StringRef Name;
  StringRef Arguments;
  uint64_t Number;

  static std::optional<Marker> match(Value &V);

  BasicBlock *getBlock() const { return Call->getParent(); }

  /// Reports at the marker's line, which it knows without debug info.
  void diagnose(DiagnosticSeverity Severity, const Twine &Message) const;
};

/// The markers of one function, in the order of its blocks.
class FunctionMarkers {
public:
  explicit FunctionMarkers(Function &F);

  ArrayRef<Marker> all() const { return Markers; }

  /// The marker of that name with the number of \p M, unless clang dropped it.
  const Marker *findPartner(const Marker &M, StringRef Name) const;

  /// The instructions of the statement that a `Begin` or an `Enter` opens.
  SmallVector<Instruction *> getStatement(const Marker &Opening) const;

  unsigned getPosition(const BasicBlock *BB) const {
    return Positions.lookup(BB);
  }

  /// Leaves the function as clang would have made it with no markers.
  void erase();

private:
  SmallVector<Marker> Markers;
  DenseMap<std::pair<StringRef, uint64_t>, unsigned> ByNameAndNumber;
  DenseMap<const BasicBlock *, unsigned> Positions;
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_MARKERS_H
