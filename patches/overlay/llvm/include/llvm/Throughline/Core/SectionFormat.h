//===- SectionFormat.h - The constants of the tag sections ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For the writer, the linker and the JIT. docs/section-format.md is the
/// specification. These values are in users' binaries, and never change.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_SECTIONFORMAT_H
#define LLVM_THROUGHLINE_CORE_SECTIONFORMAT_H

#include <cstdint>

namespace llvm::carry::encoding {

inline constexpr uint8_t LatestVersion = 2;

/// What a chunk describes.
enum Subject : uint64_t {
  Code,
  TaggedFunction,
  PlacedGlobal,
  NamedGlobal,
  MergedConstant
};

/// The fields of a plain record's first number.
inline constexpr unsigned ClassBits = 0x1f, HasGapBit = 0x20, CountShift = 6;

/// Those of a loop's third number.
inline constexpr unsigned HeaderIsLater = 1, HeaderIsElsewhere = 2,
                          LoopHasTags = 4, RangesShift = 3;

/// In place of a kind.
enum SharedSetKind { SetOfPlainTags, SetOfClaims };

enum OperandType : uint8_t {
  NullOperand,
  StringOperand,
  NodeOperand,
  IntegerOperand,
  DecimalOperand,
  RealOperand,
  SymbolOperand,
  TextOperand
};

/// The first byte of a packed table's body.
inline constexpr uint8_t IsPacked = 1;

/// A packed record's first byte has its class above this many bits of size.
inline constexpr unsigned SizeBits = 4;

/// In place of a size that is among the chunk's distances: one of its own, or
/// one that shares a number with the next such.
inline constexpr unsigned OwnDistance = 0, HalfDistance = 15;
/// The factor of the second in that number.
inline constexpr unsigned SecondHalf = 16;

/// What may follow that byte. The codes of sets alternate from there.
enum RecordCode : unsigned { GapFirst, AlsoReturn, NewSet, OldSet };

enum RunType : uint64_t {
  RunOfNodes,
  RunOfNumbers,
  RunOfPairedNumbers,
  WordWithNumbers,
  LoneWord
};

/// Numbers that differ in only this many low bits are on one page.
inline constexpr unsigned PageBits = 6;

} // namespace llvm::carry::encoding

#endif // LLVM_THROUGHLINE_CORE_SECTIONFORMAT_H
