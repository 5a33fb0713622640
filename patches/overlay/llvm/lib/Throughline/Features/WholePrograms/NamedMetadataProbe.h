//===- NamedMetadataProbe.h - Skim bitcode ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_NAMEDMETADATAPROBE_H
#define LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_NAMEDMETADATAPROBE_H

#include "llvm/Bitcode/BitcodeReader.h"

namespace llvm {

/// False only if \p BM has no named metadata \p Name. It builds no IR and skips
/// nearly all of the file, so that a link with no tags pays next to nothing.
bool mayHaveNamedMetadata(const BitcodeModule &BM, StringRef Name);

/// A module with no more than its named metadata.
Expected<std::unique_ptr<Module>> loadNamedMetadata(BitcodeModule BM,
                                                    LLVMContext &Ctx);

} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_WHOLEPROGRAMS_NAMEDMETADATAPROBE_H
