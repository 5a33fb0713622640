/*===- llvm-c/OrcTags.h - The tags of code that ORC compiled ------*- C -*-===*\
|*                                                                            *|
|* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception                    *|
|*                                                                            *|
|*===----------------------------------------------------------------------===*|
|*                                                                            *|
|* Part of the OrcJIT library. Any thread may look tags up, while others      *|
|* compile and remove code. A look-up takes a lock and uses the heap.         *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef LLVM_C_ORCTAGS_H
#define LLVM_C_ORCTAGS_H

#include "llvm-c/Orc.h"
#include "llvm-c/TagLookup.h"

LLVM_C_EXTERN_C_BEGIN

typedef struct LLVMOrcOpaqueTags *LLVMOrcTagsRef;

/** An answer. It stays valid when its code is removed, until it is disposed. */
typedef struct LLVMOrcOpaqueTagList *LLVMOrcTagListRef;

/** The values are those of the tag section. */
typedef enum {
  LLVMTagOperandNull,
  LLVMTagOperandString,
  LLVMTagOperandNode,
  LLVMTagOperandInteger,
  /** One that does not fit 64 signed bits, as decimal text. */
  LLVMTagOperandWideInteger,
  LLVMTagOperandFloat,
  /** A global, with its symbol as the text. */
  LLVMTagOperandSymbol,
  /** Anything else, with the text that IR has for it. */
  LLVMTagOperandOther
} LLVMTagOperandType;

/** The fields that its type does not use are 0. */
typedef struct {
  LLVMTagOperandType Type;
  int64_t Integer;
  double Float;
  const char *Text;
  size_t Length;
  /** Put it in a copy of the tag to read its operands. */
  const unsigned char *Node;
} LLVMTagOperand;

/**
 * Records the tags of all that Layer links from now on. Fails unless the layer
 * uses JITLink and ELF. The result and the JIT may be disposed in any order.
 */
LLVMErrorRef LLVMOrcCreateTags(LLVMOrcTagsRef *Result,
                               LLVMOrcObjectLayerRef Layer);
void LLVMOrcDisposeTags(LLVMOrcTagsRef Tags);

/** The tags of what holds the byte at Address. Loops come outermost first. */
LLVMOrcTagListRef LLVMOrcTagsAt(LLVMOrcTagsRef Tags, LLVMTagScope Scope,
                                LLVMOrcExecutorAddress Address);

/** The tags of the call that returns to ReturnAddress. */
LLVMOrcTagListRef LLVMOrcTagsOfCall(LLVMOrcTagsRef Tags,
                                    LLVMOrcExecutorAddress ReturnAddress);

/**
 * Each tag of a kind whose node begins with these operands, by address. A node
 * among them matches nothing. It passes over all recorded code.
 */
LLVMOrcTagListRef LLVMOrcFindTags(LLVMOrcTagsRef Tags, LLVMTagScope Scope,
                                  const char *Kind, size_t KindLen,
                                  const LLVMTagOperand *Operands,
                                  size_t NumOperands);

const LLVMTag *LLVMOrcGetTags(LLVMOrcTagListRef List, size_t *Count);
void LLVMOrcDisposeTagList(LLVMOrcTagListRef List);

/** Stores operand Index of the tag's node. Returns 0 past the last. */
LLVMBool LLVMOrcGetTagOperand(const LLVMTag *Tag, size_t Index,
                              LLVMTagOperand *Operand);

LLVM_C_EXTERN_C_END

#endif /* LLVM_C_ORCTAGS_H */
