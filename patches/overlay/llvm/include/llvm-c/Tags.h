/*===- llvm-c/Tags.h - Choose kinds and attach tags ---------------*- C -*-===*\
|*                                                                            *|
|* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception                    *|
|*                                                                            *|
|*===----------------------------------------------------------------------===*|
|*                                                                            *|
|* Part of the Core library. A kind is a pointer and a length. A function     *|
|* that returns an error has changed nothing.                                 *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef LLVM_C_TAGS_H
#define LLVM_C_TAGS_H

#include "llvm-c/Error.h"
#include "llvm-c/ExternC.h"
#include "llvm-c/Types.h"
#include <stddef.h>

/** Raised whenever this header or OrcTags.h gains something. */
#define LLVM_TAGS_API_VERSION 3

LLVM_C_EXTERN_C_BEGIN

/** Bits, which may be combined. */
typedef enum {
  /** A merged instruction has the tags of all its sources. */
  LLVMCarryPolicyDefault = 0,
  /** A merged instruction has a tag only if each of its sources had it. */
  LLVMCarryPolicyAll = 1,
  /** A call's tag passes to the code that is inlined for it. */
  LLVMCarryPolicyInline = 2,
  /** A tag is also on the spills, reloads and copies of its value. */
  LLVMCarryPolicyValue = 4,
  /** Calls stay apart unless their tags of this kind are equal. */
  LLVMCarryPolicyNoMerge = 8
} LLVMCarryPolicy;

/** The LLVM_TAGS_API_VERSION of the library that is linked. */
unsigned LLVMGetTagsAPIVersion(void);

/**
 * Lists a kind in `!llvm.carry`, so that its tags reach machine code. Fails if
 * the name is empty, if it is listed both with All and without, and for All
 * with Inline or Value.
 */
LLVMErrorRef LLVMAddCarriedKind(LLVMModuleRef M, const char *Kind,
                                size_t KindLen, LLVMCarryPolicy Policy);

/**
 * The name of a carried kind, or NULL if Index is past the last. It lives as
 * long as the context, and need not end in a null. Policy may be NULL.
 */
const char *LLVMGetCarriedKind(LLVMModuleRef M, size_t Index, size_t *KindLen,
                               LLVMCarryPolicy *Policy);

/**
 * Gives an instruction a tag, beside those that it has. A string or a constant
 * is wrapped in a node. Fails if Inst is no instruction, as when a builder
 * folded it to a constant, and for LLVM's own kinds, which cannot hold a set.
 */
LLVMErrorRef LLVMAddTag(LLVMValueRef Inst, const char *Kind, size_t KindLen,
                        LLVMMetadataRef Node);

/**
 * Returns how many tags of a kind an instruction has, with sets flattened, and
 * stores up to Capacity of their nodes. Any other value has none.
 */
size_t LLVMGetTags(LLVMValueRef Inst, const char *Kind, size_t KindLen,
                   LLVMMetadataRef *Nodes, size_t Capacity);

/** Removes an instruction's tags of a kind. */
void LLVMDropTags(LLVMValueRef Inst, const char *Kind, size_t KindLen);

/**
 * Gives a loop a tag, and keeps its other properties. Latches are all the
 * terminators that jump back to its header; they must agree on `!llvm.loop`.
 */
LLVMErrorRef LLVMAddLoopTag(LLVMValueRef *Latches, size_t NumLatches,
                            const char *Kind, size_t KindLen,
                            LLVMMetadataRef Node);

/** As LLVMGetTags, for the loop that Latch closes. */
size_t LLVMGetLoopTags(LLVMValueRef Latch, const char *Kind, size_t KindLen,
                       LLVMMetadataRef *Nodes, size_t Capacity);

LLVM_C_EXTERN_C_END

#endif /* LLVM_C_TAGS_H */
