//===- OrcTagsC.cpp - The C API of a JIT's tags ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/bit.h"
#include "llvm/ExecutionEngine/Orc/JITTags.h"

using namespace llvm;
using namespace llvm::orc;

struct LLVMOrcOpaqueTags {
  std::shared_ptr<JITTags> Tags;
};

struct LLVMOrcOpaqueTagList {
  TagList List;
};

LLVMErrorRef LLVMOrcCreateTags(LLVMOrcTagsRef *Result,
                               LLVMOrcObjectLayerRef Layer) {
  auto Tags = JITTags::attach(*reinterpret_cast<ObjectLayer *>(Layer));
  *Result = Tags ? new LLVMOrcOpaqueTags{std::move(*Tags)} : nullptr;
  return wrap(Tags.takeError());
}

void LLVMOrcDisposeTags(LLVMOrcTagsRef Tags) { delete Tags; }

LLVMOrcTagListRef LLVMOrcTagsAt(LLVMOrcTagsRef Tags, LLVMTagScope Scope,
                                LLVMOrcExecutorAddress Address) {
  return new LLVMOrcOpaqueTagList{Tags->Tags->at(ExecutorAddr(Address), Scope)};
}

LLVMOrcTagListRef LLVMOrcTagsOfCall(LLVMOrcTagsRef Tags,
                                    LLVMOrcExecutorAddress ReturnAddress) {
  return new LLVMOrcOpaqueTagList{
      Tags->Tags->ofCall(ExecutorAddr(ReturnAddress))};
}

LLVMOrcTagListRef LLVMOrcFindTags(LLVMOrcTagsRef Tags, LLVMTagScope Scope,
                                  const char *Kind, size_t KindLen,
                                  const LLVMTagOperand *Operands,
                                  size_t NumOperands) {
  SmallVector<TagOperand, 4> Wanted(Operands, Operands + NumOperands);
  return new LLVMOrcOpaqueTagList{
      Tags->Tags->find({Kind, KindLen}, Wanted, Scope)};
}

const LLVMTag *LLVMOrcGetTags(LLVMOrcTagListRef List, size_t *Count) {
  *Count = List->List.size();
  return List->List.tags().data();
}

void LLVMOrcDisposeTagList(LLVMOrcTagListRef List) { delete List; }

LLVMBool LLVMOrcGetTagOperand(const LLVMTag *Tag, size_t Index,
                              LLVMTagOperand *Operand) {
  uint64_t Number;
  int Type = llvmTagOperand(Tag, Index, &Number);
  if (Type < 0)
    return false;
  *Operand = {};
  switch (Operand->Type = LLVMTagOperandType(Type)) {
  case LLVMTagOperandNull:
    break;
  case LLVMTagOperandNode:
    Operand->Node = Tag->Table + Number;
    break;
  case LLVMTagOperandInteger:
    Operand->Integer = Number;
    break;
  case LLVMTagOperandFloat:
    Operand->Float = bit_cast<double>(Number);
    break;
  default:
    const unsigned char *At = Tag->Table + Number;
    Operand->Length = llvmTagReadNumber(&At, /*IsSigned=*/false);
    Operand->Text = reinterpret_cast<const char *>(At);
  }
  return true;
}
