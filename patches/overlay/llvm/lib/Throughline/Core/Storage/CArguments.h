//===- CArguments.h - What the functions of the C API share -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_CARGUMENTS_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_CARGUMENTS_H

#include "TagMetadata.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/Error.h"

namespace llvm::carry::c {

using Members = SmallSetVector<MDNode *, 4>;

inline LLVMErrorRef refuse(const Twine &Reason) {
  return wrap(createStringError(inconvertibleErrorCode(), Reason));
}

inline LLVMErrorRef checkKind(StringRef Kind) {
  return Kind.empty() ? refuse("a kind needs a name") : LLVMErrorSuccess;
}

inline LLVMErrorRef checkTag(StringRef Kind, const Metadata *Value) {
  if (!isa_and_present<MDNode, MDString, ConstantAsMetadata>(Value))
    return refuse("a tag must be a metadata node, a string or a constant");
  return checkKind(Kind);
}

inline MDNode *asNode(LLVMContext &Ctx, Metadata *Value) {
  auto *Node = dyn_cast<MDNode>(Value);
  return Node ? Node : MDNode::get(Ctx, Value);
}

inline Instruction *asInstruction(LLVMValueRef Value) {
  return dyn_cast_if_present<Instruction>(unwrap(Value));
}

inline void addMembers(Members &All, MDNode *Node) {
  if (Node)
    forEachMember(Node, [&](MDNode *Member, MDNode *) { All.insert(Member); });
}

inline size_t copyOut(const Members &All, LLVMMetadataRef *Nodes,
                      size_t Capacity) {
  for (MDNode *Member : All.getArrayRef().take_front(Capacity))
    *Nodes++ = wrap(Member);
  return All.size();
}

} // namespace llvm::carry::c

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_CARGUMENTS_H
