//===- SectionLayout.h - Where tags go in an ELF object ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The names, groups and links that make each linker keep a record with its
/// code.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_SECTIONLAYOUT_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_SECTIONLAYOUT_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {

class AsmPrinter;
class MCSection;
class MCSectionELF;
class MCSymbol;
class Module;

namespace carry {

class SectionLayout {
public:
  SectionLayout(AsmPrinter &AP, const Module &M, bool IsLoaded);

  /// \p Label is a named label in \p Code, and in what \p Owner names.
  void switchToRecords(const MCSectionELF &Code, const MCSymbol &Label,
                       const MCSymbol &Owner);
  /// For data that no section can be linked to. \p Data is null if it has none.
  void switchToLooseRecords(const MCSectionELF *Data);
  void switchToValues();

  /// What a chunk whose first record is at \p Label stores as its address.
  const MCSymbol *baseOf(const MCSectionELF &Code, const MCSymbol &Label) const;

private:
  AsmPrinter &AP;
  const Module &M;
  const bool IsLoaded;
  DenseMap<const MCSection *, MCSection *> Records;
  const MCSymbol *LastSignature = nullptr;

  void emitBounds();
  const MCSymbol *newSignature(const MCSymbol &Label, const MCSymbol &Owner);
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_SECTIONLAYOUT_H
