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

#define LLVM_TAG_BOUND(Name)                                                   \
  extern const unsigned char Name[] __attribute__((weak, visibility("hidde"    \
                                                                    "n")))
LLVM_TAG_BOUND(__start_llvm_tags_code);
LLVM_TAG_BOUND(__stop_llvm_tags_code);
/* Where stored objects may have their records. */
LLVM_TAG_BOUND(__start_llvm_tags);
LLVM_TAG_BOUND(__stop_llvm_tags);
#undef LLVM_TAG_BOUND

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

/** Goes through the copies of the code at one address, and through the tags of
 * each. There are several if the linker folded identical code. */
typedef struct {
  uintptr_t Address;
  const unsigned char *NextChunk, *Stop;
  int HasNextSection;
  const unsigned char *At;
  size_t TagsLeft;
  LLVMTag Tag;
} llvmTagSearch;

static inline llvmTagSearch llvmTagBeginSearch(uintptr_t Address) {
  llvmTagSearch S;
  memset(&S, 0, sizeof S);
  S.Address = Address;
  S.NextChunk = __start_llvm_tags_code;
  S.Stop = __stop_llvm_tags_code;
  S.HasNextSection = 1;
  return S;
}

static inline const char *llvmTagReadTag(llvmTagSearch *S) {
  S->Tag.Kind = llvmTagString(S->Tag.Table, llvmTagReadNumber(&S->At, 0));
  S->Tag.Node += (ptrdiff_t)llvmTagReadNumber(&S->At, 1);
  --S->TagsLeft;
  return S->Tag.Kind;
}

/** Returns 0 unless the chunk at S->At spans the address. */
static inline int llvmTagEnterChunk(llvmTagSearch *S) {
  LLVMTag *Tag = &S->Tag;
  Tag->Start = llvmTagReadAddress(&S->At);
  Tag->Size = 0;
  Tag->Node = Tag->Table = (const unsigned char *)llvmTagReadAddress(&S->At);
  llvmTagReadNumber(&S->At, 0); /* The function's names. */
  if (S->Address - Tag->Start >= llvmTagReadNumber(&S->At, 0))
    return 0;
  while (S->At < S->NextChunk) {
    uint64_t Head = llvmTagReadNumber(&S->At, 0);
    S->TagsLeft = (size_t)(Head >> 6) + 1;
    Tag->Class = (unsigned)(Head & 0x1f);
    Tag->Start += Tag->Size + (Head & 0x20 ? llvmTagReadNumber(&S->At, 0) : 0);
    Tag->Size = (size_t)llvmTagReadNumber(&S->At, 0);
    if (S->Address - Tag->Start < Tag->Size)
      break;
    while (S->TagsLeft)
      llvmTagReadTag(S);
  }
  return 1;
}

static inline int llvmTagNextCopy(llvmTagSearch *S) {
  S->TagsLeft = 0;
  for (;;) {
    uint32_t Size;
    unsigned Version;
    if ((uintptr_t)S->NextChunk >= (uintptr_t)S->Stop) {
      if (!S->HasNextSection)
        return 0;
      S->HasNextSection = 0;
      S->NextChunk = __start_llvm_tags;
      S->Stop = __stop_llvm_tags;
      continue;
    }
    Version = *S->NextChunk;
    memcpy(&Size, S->NextChunk + 1, sizeof Size);
    S->At = S->NextChunk + 1 + sizeof Size;
    S->NextChunk = S->At + Size;
    if (Version == 1 && llvmTagEnterChunk(S))
      return 1;
  }
}

/** Skips the claims that the linker voided. */
static inline int llvmTagNextTag(llvmTagSearch *S) {
  while (S->TagsLeft)
    if (*llvmTagReadTag(S))
      return 1;
  return 0;
}

static inline int llvmTagIsClaim(const LLVMTag *Tag) {
  const unsigned char *At = Tag->Table + 1;
  uint64_t ClaimBytes;
  llvmTagReadNumber(&At, 0);
  if (At[0] || At[1])
    return 0;
  At += 2;
  ClaimBytes = llvmTagReadNumber(&At, 0);
  return (uintptr_t)Tag->Kind - (uintptr_t)At < ClaimBytes;
}

/** Also returns 0 once it has used up Nodes, which ends a cycle. */
static inline int llvmTagSameNodes(const LLVMTag *A, const unsigned char *AtA,
                                   const LLVMTag *B, const unsigned char *AtB,
                                   unsigned *Nodes) {
  uint64_t Count;
  if (AtA == AtB)
    return 1;
  Count = llvmTagReadNumber(&AtA, 0);
  if (!*Nodes || Count != llvmTagReadNumber(&AtB, 0))
    return 0;
  for (--*Nodes; Count; --Count) {
    int Type = *AtA++, IsSame = Type == *AtB++;
    if (IsSame && Type) {
      uint64_t OfA = llvmTagReadNumber(&AtA, Type == 3);
      uint64_t OfB = llvmTagReadNumber(&AtB, Type == 3);
      const unsigned char *InA = A->Table, *InB = B->Table;
      if (Type == 3 || Type == 5) {
        IsSame = OfA == OfB;
      } else if (Type == 2) {
        IsSame = llvmTagSameNodes(A, InA + OfA, B, InB + OfB, Nodes);
      } else {
        InA += OfA;
        InB += OfB;
        OfA = llvmTagReadNumber(&InA, 0);
        IsSame =
            OfA == llvmTagReadNumber(&InB, 0) && !memcmp(InA, InB, (size_t)OfA);
      }
    }
    if (!IsSame)
      return 0;
  }
  return 1;
}

static inline int llvmTagCopyHas(llvmTagSearch *S, const LLVMTag *Tag) {
  while (llvmTagNextTag(S)) {
    unsigned Nodes = 32;
    if (!strcmp(S->Tag.Kind, Tag->Kind) &&
        llvmTagSameNodes(&S->Tag, S->Tag.Node, Tag, Tag->Node, &Nodes))
      return 1;
  }
  return 0;
}

/** A tag counts in the first copy that has it, and a claim only if all do. */
static inline int llvmTagCounts(const llvmTagSearch *Own) {
  llvmTagSearch Other = llvmTagBeginSearch(Own->Address);
  int IsClaim = llvmTagIsClaim(&Own->Tag), IsEarlier = 1;
  while ((IsClaim || IsEarlier) && llvmTagNextCopy(&Other)) {
    if (Other.NextChunk == Own->NextChunk)
      IsEarlier = 0;
    else if (llvmTagCopyHas(&Other, &Own->Tag) ? IsEarlier : IsClaim)
      return 0;
  }
  return 1;
}

/**
 * Stores up to Capacity tags of the instruction that holds the byte at Address,
 * and returns how many it has. Each call passes over all tagged functions.
 */
static inline size_t LLVMTagsAt(const void *Address, LLVMTag *Tags,
                                size_t Capacity) {
  llvmTagSearch S = llvmTagBeginSearch((uintptr_t)Address), Rest;
  size_t Count = 0;
  int IsFolded;
  if (!llvmTagNextCopy(&S))
    return 0;
  Rest = S;
  IsFolded = llvmTagNextCopy(&Rest);
  do {
    while (llvmTagNextTag(&S))
      if ((!IsFolded || llvmTagCounts(&S)) && Count++ < Capacity)
        Tags[Count - 1] = S.Tag;
  } while (IsFolded && llvmTagNextCopy(&S));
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
