//===- LinkedKinds.h - The kinds that a link carries ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_LINKEDKINDS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_LINKEDKINDS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/CarriedKinds.h"

namespace llvm::lto {

/// The union of the `!llvm.carry` lists of a link, in link order.
class LinkedKinds {
public:
  Error addFile(ArrayRef<BitcodeModule> Modules);

  /// Adds what `-carry-metadata` and `-carry-symbols` name, after all files.
  Error addFlags();

  /// Fails if a ThinLTO file has tags that only the union would carry.
  Error checkFilesStandAlone() const;

  /// Replaces the list of \p M, so that all modules order their tags alike.
  void writeTo(Module &M) const;

  bool empty() const { return Kinds.empty(); }
  std::string str() const;

private:
  struct Kind {
    std::string Name;
    TagPolicies Policies;
    std::string FirstListedIn;
  };
  struct File {
    BitcodeModule FirstModule;
    /// Indices into Kinds.
    SmallVector<unsigned, 2> Listed;
  };

  Expected<unsigned> add(const CarriedKind &New, StringRef Where);

  std::vector<Kind> Kinds;
  StringMap<unsigned> Indices;
  std::vector<File> Files;
};

} // namespace llvm::lto

#endif // LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_LINKEDKINDS_H
