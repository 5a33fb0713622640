//===- NumberBuffer.h - Bytes of LEB128 numbers -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_NUMBERBUFFER_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_NUMBERBUFFER_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/LEB128.h"

namespace llvm::carry {

/// A stream for each number would cost more than all else that a tag does.
struct NumberBuffer : SmallString<256> {
  void addUnsigned(uint64_t Number, unsigned PadTo = 0) {
    if (Number < 0x80 && !PadTo)
      push_back(char(Number));
    else
      addLong(Number, PadTo);
  }
  void addSigned(int64_t Number) { Size += encodeSLEB128(Number, room()); }

private:
  LLVM_ATTRIBUTE_NOINLINE void addLong(uint64_t Number, unsigned PadTo) {
    Size += encodeULEB128(Number, room(), PadTo);
  }
  uint8_t *room() {
    constexpr size_t LongestNumber = 10;
    reserve(size() + LongestNumber);
    return reinterpret_cast<uint8_t *>(end());
  }
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_NUMBERBUFFER_H
