/*===- llvm-c/TagLookup.h - Find a tag at run time ----------------*- C -*-===*\
|*                                                                            *|
|* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception                    *|
|*                                                                            *|
|*===----------------------------------------------------------------------===*|
|*                                                                            *|
|* For a program that was compiled with -carry-section=loaded. It needs no    *|
|* library, takes no lock and uses no heap, so a signal handler may use       *|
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

typedef enum {
  LLVMTagScopeInstruction,
  LLVMTagScopeLoop,
  LLVMTagScopeFunction,
  LLVMTagScopeGlobal
} LLVMTagScope;

typedef struct {
  /** The instruction, and its LLVMTagCall and other bits. In other scopes, the
   * global, or the unbroken piece of the loop or function. */
  uintptr_t Start;
  size_t Size;
  unsigned Class;
  const char *Kind;
  /** For LLVMTagGetString and LLVMTagGetInteger. */
  const unsigned char *Table;
  const unsigned char *Node;
  /** A loop's header, or 0 if that is in another section. */
  uintptr_t Header;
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

/** Goes through the copies of the code at one address. There are several if the
 * linker folded identical code. */
typedef struct {
  uintptr_t Address;
  LLVMTagScope Scope;
  const unsigned char *NextChunk, *Stop;
  int HasNextSection;
  unsigned Version, Subject;
  const unsigned char *At;
  LLVMTag Tag;
} llvmTagSearch;

/** Returns nonzero to stop. */
typedef int (*llvmTagVisitor)(const LLVMTag *Tag, void *State);

static inline llvmTagSearch llvmTagBeginSearch(uintptr_t Address,
                                               LLVMTagScope Scope) {
  llvmTagSearch S;
  memset(&S, 0, sizeof S);
  S.Address = Address;
  S.Scope = Scope;
  S.NextChunk = __start_llvm_tags_code;
  S.Stop = __stop_llvm_tags_code;
  S.HasNextSection = 1;
  return S;
}

static inline size_t llvmTagRead(llvmTagSearch *S) {
  return (size_t)llvmTagReadNumber(&S->At, 0);
}

/** Returns 0 unless the chunk at S->At spans the address. */
static inline int llvmTagEnterChunk(llvmTagSearch *S) {
  enum { TaggedFunction = 1, PlacedGlobal = 2 };
  LLVMTag *Tag = &S->Tag;
  Tag->Start = llvmTagReadAddress(&S->At);
  Tag->Node = Tag->Table = (const unsigned char *)llvmTagReadAddress(&S->At);
  llvmTagRead(S); /* The names. */
  Tag->Start += S->Version == 1 ? 0 : llvmTagRead(S);
  Tag->Size = llvmTagRead(S);
  S->Subject = S->Version == 1 ? 0 : (unsigned)llvmTagRead(S);
  return S->Address - Tag->Start < Tag->Size && S->Subject <= PlacedGlobal &&
         (S->Subject > TaggedFunction) == (S->Scope == LLVMTagScopeGlobal);
}

static inline int llvmTagNextCopy(llvmTagSearch *S) {
  for (;;) {
    uint32_t Size;
    if ((uintptr_t)S->NextChunk >= (uintptr_t)S->Stop) {
      if (!S->HasNextSection)
        return 0;
      S->HasNextSection = 0;
      S->NextChunk = __start_llvm_tags;
      S->Stop = __stop_llvm_tags;
      continue;
    }
    S->Version = *S->NextChunk;
    memcpy(&Size, S->NextChunk + 1, sizeof Size);
    S->At = S->NextChunk + 1 + sizeof Size;
    S->NextChunk = S->At + Size;
    if ((S->Version == 1 || S->Version == 2) && llvmTagEnterChunk(S))
      return 1;
  }
}

/** The tags of the shared set at Tag.Node. It takes a bit of stack for each
 * part of the function's shared sets. */
static inline int llvmTagVisitSet(LLVMTag Tag, llvmTagVisitor Visit,
                                  void *State) {
  const unsigned char *At = Tag.Node;
  unsigned char *IsMember;
  size_t Last, Entry;
  llvmTagReadNumber(&At, 0);
  Last = (size_t)llvmTagReadNumber(&At, 0);
  IsMember = (unsigned char *)__builtin_alloca(Last / 8 + 1);
  memset(IsMember, 0, Last / 8 + 1);
  IsMember[0] = 1;
  for (At = Tag.Node, Entry = 0; Entry <= Last; ++Entry) {
    int Counts = IsMember[Entry / 8] >> Entry % 8 & 1;
    uint64_t Members = llvmTagReadNumber(&At, 0);
    uint64_t Kind = llvmTagReadNumber(&At, 0);
    if (!Members) {
      Tag.Kind = llvmTagString(Tag.Table, Kind);
      Tag.Node = Tag.Table + llvmTagReadNumber(&At, 0);
      if (Counts && Visit(&Tag, State))
        return 1;
    }
    for (; Members; --Members) {
      size_t Member = Entry + (size_t)llvmTagReadNumber(&At, 0);
      IsMember[Member / 8] |= (unsigned char)(Counts << Member % 8);
    }
  }
  return 0;
}

/** With no visitor it only passes over them. It skips what a linker voided. */
static inline int llvmTagVisitList(llvmTagSearch *S, size_t Count,
                                   llvmTagVisitor Visit, void *State) {
  enum { SetOfClaims = 1 };
  for (; Count; --Count) {
    size_t Kind = llvmTagRead(S);
    S->Tag.Node += (ptrdiff_t)llvmTagReadNumber(&S->At, 1);
    S->Tag.Kind = llvmTagString(S->Tag.Table, Kind);
    if (Visit && (Kind <= SetOfClaims ? llvmTagVisitSet(S->Tag, Visit, State)
                                      : *S->Tag.Kind && Visit(&S->Tag, State)))
      return 1;
  }
  return 0;
}

static inline int llvmTagVisitLoops(llvmTagSearch *S, llvmTagVisitor Visit,
                                    void *State) {
  enum { HeaderIsLater = 1, HeaderIsElsewhere = 2, HasTags = 4 };
  uintptr_t First = S->Tag.Start;
  size_t Loops;
  for (Loops = llvmTagRead(S); Loops; --Loops) {
    size_t Bits, Range;
    uintptr_t Start = First;
    int Holds = 0;
    llvmTagReadNumber(&S->At, 1); /* Its number, and its parent's. */
    llvmTagRead(S);
    for (Bits = llvmTagRead(S), Range = 0; Range != Bits >> 3; ++Range) {
      size_t Size;
      Start += llvmTagRead(S);
      Size = llvmTagRead(S);
      First = Range ? First : Start;
      if (S->Address - Start < Size) {
        Holds = 1;
        S->Tag.Start = Start;
        S->Tag.Size = Size;
      }
      Start += Size;
    }
    S->Tag.Header = Bits & HeaderIsElsewhere ? 0
                    : Bits & HeaderIsLater   ? First + llvmTagRead(S)
                                             : First;
    if (!(Bits & HasTags))
      continue;
    llvmTagRead(S); /* What made it. */
    if (llvmTagVisitList(S, llvmTagRead(S), Holds ? Visit : NULL, State))
      return 1;
  }
  return 0;
}

/** The tags that one copy has at the address. */
static inline int llvmTagVisitCopy(llvmTagSearch S, llvmTagVisitor Visit,
                                   void *State) {
  uintptr_t End = S.Tag.Start;
  size_t OwnTags = S.Subject ? llvmTagRead(&S) : 0;
  if (S.Scope >= LLVMTagScopeFunction)
    return llvmTagVisitList(&S, OwnTags, Visit, State);
  llvmTagVisitList(&S, OwnTags, NULL, NULL);
  if (S.Scope == LLVMTagScopeLoop)
    return S.Version != 1 && llvmTagVisitLoops(&S, Visit, State);
  if (S.Version != 1) {
    llvmTagVisitLoops(&S, NULL, NULL);
    llvmTagRead(&S); /* A loaded chunk has no packed records. */
  }
  S.Tag.Header = 0;
  while (S.At < S.NextChunk && End <= S.Address) {
    size_t Head = llvmTagRead(&S);
    S.Tag.Class = (unsigned)(Head & 0x1f);
    S.Tag.Start = End + (Head & 0x20 ? llvmTagRead(&S) : 0);
    S.Tag.Size = llvmTagRead(&S);
    End = S.Tag.Start + S.Tag.Size;
    if (S.Address - S.Tag.Start < S.Tag.Size)
      return llvmTagVisitList(&S, (Head >> 6) + 1, Visit, State);
    llvmTagVisitList(&S, (Head >> 6) + 1, NULL, NULL);
  }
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

static inline int llvmTagIsSame(const LLVMTag *Tag, void *Wanted) {
  const LLVMTag *Other = (const LLVMTag *)Wanted;
  unsigned Nodes = 32;
  return !strcmp(Tag->Kind, Other->Kind) &&
         llvmTagSameNodes(Tag, Tag->Node, Other, Other->Node, &Nodes);
}

/** A tag counts in the first copy that has it, and a claim only if all do. */
static inline int llvmTagCounts(const llvmTagSearch *Own, LLVMTag Tag) {
  llvmTagSearch Other = llvmTagBeginSearch(Own->Address, Own->Scope);
  int IsClaim = llvmTagIsClaim(&Tag), IsEarlier = 1;
  while ((IsClaim || IsEarlier) && llvmTagNextCopy(&Other)) {
    if (Other.NextChunk == Own->NextChunk)
      IsEarlier = 0;
    else if (llvmTagVisitCopy(Other, llvmTagIsSame, &Tag) ? IsEarlier : IsClaim)
      return 0;
  }
  return 1;
}

typedef struct {
  llvmTagSearch Copy;
  int IsFolded;
  LLVMTag *Tags;
  size_t Count, Capacity;
} llvmTagResult;

static inline int llvmTagCollect(const LLVMTag *Tag, void *State) {
  llvmTagResult *R = (llvmTagResult *)State;
  if ((!R->IsFolded || llvmTagCounts(&R->Copy, *Tag)) &&
      R->Count++ < R->Capacity)
    R->Tags[R->Count - 1] = *Tag;
  return 0;
}

/**
 * Stores up to Capacity tags of what holds the byte at Address, and returns how
 * many there are. Loops come outermost first. Each call passes over all tagged
 * functions.
 */
static inline size_t LLVMTagsInScope(LLVMTagScope Scope, const void *Address,
                                     LLVMTag *Tags, size_t Capacity) {
  llvmTagResult R;
  llvmTagSearch Rest;
  R.Copy = llvmTagBeginSearch((uintptr_t)Address, Scope);
  if (!llvmTagNextCopy(&R.Copy))
    return 0;
  Rest = R.Copy;
  R.IsFolded = llvmTagNextCopy(&Rest);
  R.Tags = Tags;
  R.Count = 0;
  R.Capacity = Capacity;
  do
    llvmTagVisitCopy(R.Copy, llvmTagCollect, &R);
  while (R.IsFolded && llvmTagNextCopy(&R.Copy));
  return R.Count;
}

/** The same for an instruction. */
static inline size_t LLVMTagsAt(const void *Address, LLVMTag *Tags,
                                size_t Capacity) {
  return LLVMTagsInScope(LLVMTagScopeInstruction, Address, Tags, Capacity);
}

/** The same for the call that returns to ReturnAddress. */
static inline size_t LLVMTagsOfCall(const void *ReturnAddress, LLVMTag *Tags,
                                    size_t Capacity) {
  uintptr_t Next = (uintptr_t)ReturnAddress;
#ifdef __arm__
  Next &= ~(uintptr_t)1; /* That bit says that the caller is Thumb code. */
#endif
  return LLVMTagsAt((const void *)(Next - 1), Tags, Capacity);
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
