//===- ByteReader.h - The numbers of a tag section --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_JIT_BYTEREADER_H
#define LLVM_LIB_THROUGHLINE_FEATURES_JIT_BYTEREADER_H

#include "llvm/Support/DataExtractor.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

namespace llvm::carry {

inline Error damagedTags(const Twine &What) {
  return createStringError("the tag section is damaged: " + What);
}

/// After a read past the end, all reads give 0.
class ByteReader {
  DataExtractor Data;
  DataExtractor::Cursor At{0};

public:
  explicit ByteReader(StringRef Bytes, bool IsLittleEndian = true)
      : Data(versions::extractorOf<DataExtractor>(Bytes, IsLittleEndian)) {}
  ~ByteReader() { consumeError(At.takeError()); }

  uint64_t fixed(unsigned Size) { return Data.getUnsigned(At, Size); }
  uint64_t number() { return Data.getULEB128(At); }
  int64_t step() { return Data.getSLEB128(At); }
  StringRef bytes(uint64_t Size) { return Data.getBytes(At, Size); }

  uint64_t offset() const { return At.tell(); }
  bool isSound() { return bool(At); }
  bool hasMore() { return At && !Data.eof(At); }
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_JIT_BYTEREADER_H
