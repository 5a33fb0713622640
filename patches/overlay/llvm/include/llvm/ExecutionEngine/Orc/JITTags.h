//===- JITTags.h - The tags of code that ORC compiled -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///   auto Tags = cantFail(JITTags::attach(JIT->getObjLinkingLayer()));
///   ...
///   for (const LLVMTag &Tag : Tags->ofCall(ReturnAddress))
///     outs() << Tag.Kind << ' ' << LLVMTagGetString(&Tag, 0);
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_EXECUTIONENGINE_ORC_JITTAGS_H
#define LLVM_EXECUTIONENGINE_ORC_JITTAGS_H

#include "llvm-c/OrcTags.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ExecutionEngine/Orc/Shared/ExecutorAddress.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <vector>

namespace llvm::orc {

class ObjectLayer;

/// An answer. It owns what its tags point to, so it outlives their code.
class TagList {
public:
  ArrayRef<LLVMTag> tags() const { return Tags; }
  auto begin() const { return Tags.begin(); }
  auto end() const { return Tags.end(); }
  bool empty() const { return Tags.empty(); }
  size_t size() const { return Tags.size(); }
  const LLVMTag &operator[](size_t Index) const { return Tags[Index]; }

  void add(const LLVMTag &Tag, const std::shared_ptr<const void> &Owner) {
    Tags.push_back(Tag);
    if (Owners.empty() || Owners.back() != Owner)
      Owners.push_back(Owner);
  }

private:
  std::vector<LLVMTag> Tags;
  std::vector<std::shared_ptr<const void>> Owners;
};

/// An operand to search for.
struct TagOperand : LLVMTagOperand {
  TagOperand(const LLVMTagOperand &Other) : LLVMTagOperand(Other) {}
  TagOperand(StringRef String)
      : LLVMTagOperand{LLVMTagOperandString, 0,      0, String.data(),
                       String.size(),        nullptr} {}
  TagOperand(const char *String) : TagOperand(StringRef(String)) {}
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
  TagOperand(T Number)
      : LLVMTagOperand{
            LLVMTagOperandInteger, int64_t(Number), 0, nullptr, 0, nullptr} {}
};

/// Code is here before a look-up of its symbols returns, and until its resource
/// tracker or its JITDylib is removed. Any thread may ask at any time.
class JITTags {
public:
  /// Records the tags of all that \p Layer links from now on. Fails unless the
  /// layer uses JITLink and ELF.
  static Expected<std::shared_ptr<JITTags>> attach(ObjectLayer &Layer);

  virtual ~JITTags() = default;

  /// The tags of what holds that byte. Loops come outermost first.
  virtual TagList at(ExecutorAddr Address,
                     LLVMTagScope Scope = LLVMTagScopeInstruction) const = 0;

  virtual TagList ofCall(ExecutorAddr ReturnAddress) const = 0;

  /// Each tag of \p Kind whose node begins with \p Operands, by address. It
  /// passes over all recorded code.
  virtual TagList find(StringRef Kind, ArrayRef<TagOperand> Operands = {},
                       LLVMTagScope Scope = LLVMTagScopeInstruction) const = 0;
};

} // namespace llvm::orc

#endif // LLVM_EXECUTIONENGINE_ORC_JITTAGS_H
