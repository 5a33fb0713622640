/*===- llvm-c/TagLookup.h - Find a tag at run time ----------------*- C -*-===*\
|*                                                                            *|
|* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception                    *|
|*                                                                            *|
|*===----------------------------------------------------------------------===*|
|*                                                                            *|
|* For a program that was compiled with -carry-section=loaded. It needs no    *|
|* library, takes no lock and allocates nothing, so a signal handler may use  *|
|* it. It sees the executable or shared library that includes it.             *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef LLVM_C_TAGLOOKUP_H
#define LLVM_C_TAGLOOKUP_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  LLVMTagCall = 1,
  LLVMTagLoad = 2,
  LLVMTagStore = 4,
  LLVMTagBranch = 8,
  LLVMTagReturn = 16
};

typedef struct {
  /** The instruction, and its LLVMTagCall and other bits. */
  uintptr_t Start;
  size_t Size;
  unsigned Class;
  const char *Kind;
  /** For LLVMTagGetString and LLVMTagGetInteger. */
  const unsigned char *Table;
  const unsigned char *Node;
} LLVMTag;

extern const unsigned char __start_llvm_tags[]
    __attribute__((weak, visibility("hidden")));
extern const unsigned char __stop_llvm_tags[]
    __attribute__((weak, visibility("hidden")));

static inline uint64_t llvmTagReadNumber(const unsigned char **At,
                                         int IsSigned) {
  uint64_t Number = 0;
  unsigned Shift = 0, Byte;
  do {
    Byte = *(*At)++;
    Number |= (uint64_t)(Byte & 0x7f) << Shift;
    Shift += 7;
  } while (Byte & 0x80);
  if (IsSigned && (Byte & 0x40) && Shift < 64)
    Number |= ~(uint64_t)0 << Shift;
  return Number;
}

static inline uintptr_t llvmTagReadAddress(const unsigned char **At) {
  uintptr_t Field = (uintptr_t)*At, Distance;
  memcpy(&Distance, *At, sizeof Distance);
  *At += sizeof Distance;
  return Field + Distance;
}

static inline const char *llvmTagString(const unsigned char *Table,
                                        uint64_t Offset) {
  const unsigned char *At = Table + Offset;
  llvmTagReadNumber(&At, 0);
  return (const char *)At;
}

static inline size_t llvmTagSearchChunk(const unsigned char *At,
                                        const unsigned char *End,
                                        uintptr_t Address, LLVMTag *Tags,
                                        size_t Capacity) {
  LLVMTag Tag = {0, 0, 0, NULL, NULL, NULL};
  uint64_t Node = 0;
  Tag.Start = llvmTagReadAddress(&At);
  Tag.Table = (const unsigned char *)llvmTagReadAddress(&At);
  llvmTagReadNumber(&At, 0); /* The function's names. */
  if (Address - Tag.Start >= llvmTagReadNumber(&At, 0))
    return 0;
  while (At < End) {
    uint64_t Head = llvmTagReadNumber(&At, 0);
    size_t Count = (size_t)(Head >> 6) + 1, Index;
    Tag.Class = (unsigned)(Head & 0x1f);
    Tag.Start += Tag.Size + (Head & 0x20 ? llvmTagReadNumber(&At, 0) : 0);
    Tag.Size = (size_t)llvmTagReadNumber(&At, 0);
    for (Index = 0; Index != Count; ++Index) {
      Tag.Kind = llvmTagString(Tag.Table, llvmTagReadNumber(&At, 0));
      Node += llvmTagReadNumber(&At, 1);
      Tag.Node = Tag.Table + Node;
      if (Address - Tag.Start < Tag.Size && Index < Capacity)
        Tags[Index] = Tag;
    }
    if (Address - Tag.Start < Tag.Size)
      return Count;
  }
  return 0;
}

/**
 * Stores up to Capacity tags of the instruction that holds the byte at Address,
 * and returns how many it has. Each call passes over all tagged functions.
 */
static inline size_t LLVMTagsAt(const void *Address, LLVMTag *Tags,
                                size_t Capacity) {
  const unsigned char *At = __start_llvm_tags;
  size_t Count = 0;
  while (!Count && (uintptr_t)At < (uintptr_t)__stop_llvm_tags) {
    unsigned Version = *At++;
    uint32_t Size;
    memcpy(&Size, At, sizeof Size);
    At += sizeof Size;
    if (Version == 1)
      Count =
          llvmTagSearchChunk(At, At + Size, (uintptr_t)Address, Tags, Capacity);
    At += Size;
  }
  return Count;
}

/** The same for the call that returns to ReturnAddress. */
static inline size_t LLVMTagsOfCall(const void *ReturnAddress, LLVMTag *Tags,
                                    size_t Capacity) {
  return LLVMTagsAt((const char *)ReturnAddress - 1, Tags, Capacity);
}

/** Returns the operand's type, or -1 past the last. */
static inline int llvmTagOperand(const LLVMTag *Tag, size_t Index,
                                 uint64_t *Number) {
  const unsigned char *At = Tag->Node;
  int Type;
  if (Index >= llvmTagReadNumber(&At, 0))
    return -1;
  do {
    Type = *At++;
    *Number = Type ? llvmTagReadNumber(&At, Type == 3) : 0;
  } while (Index--);
  return Type;
}

/** Operand Index of the tag's node, or NULL if that is no string. */
static inline const char *LLVMTagGetString(const LLVMTag *Tag, size_t Index) {
  uint64_t Offset = 0;
  return llvmTagOperand(Tag, Index, &Offset) == 1
             ? llvmTagString(Tag->Table, Offset)
             : NULL;
}

/** Stores operand Index of the tag's node. Returns 0 if that is no integer. */
static inline int LLVMTagGetInteger(const LLVMTag *Tag, size_t Index,
                                    int64_t *Value) {
  uint64_t Number = 0;
  if (llvmTagOperand(Tag, Index, &Number) != 3)
    return 0;
  *Value = (int64_t)Number;
  return 1;
}

#ifdef __cplusplus
}
#endif

#endif /* LLVM_C_TAGLOOKUP_H */
