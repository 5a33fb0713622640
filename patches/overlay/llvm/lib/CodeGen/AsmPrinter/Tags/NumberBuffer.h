//===- NumberBuffer.h - Bytes of LEB128 numbers -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_ASMPRINTER_TAGS_NUMBERBUFFER_H
#define LLVM_LIB_CODEGEN_ASMPRINTER_TAGS_NUMBERBUFFER_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/LEB128.h"

namespace llvm::carry {

/// A stream for each number would cost more than all else that a tag does.
struct NumberBuffer : SmallString<256> {
  void addUnsigned(uint64_t Number, unsigned PadTo = 0) {
    if (Number < 0x80 && !PadTo)
      return push_back(Number);
    uint8_t Bytes[MostBytes];
    add(Bytes, encodeULEB128(Number, Bytes, PadTo));
  }
  void addSigned(int64_t Number) {
    uint8_t Bytes[MostBytes];
    add(Bytes, encodeSLEB128(Number, Bytes));
  }

private:
  static constexpr size_t MostBytes = 10;

  void add(const uint8_t *Bytes, unsigned Size) {
    for (unsigned Index = 0; Index != Size; ++Index)
      push_back(Bytes[Index]);
  }
};

} // namespace llvm::carry

#endif // LLVM_LIB_CODEGEN_ASMPRINTER_TAGS_NUMBERBUFFER_H
