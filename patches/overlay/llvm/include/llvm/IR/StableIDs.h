//===- StableIDs.h - Stable instruction IDs ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An ID is the tag `!ir.id !{i64 ID}`. docs/ids.md says what it depends on.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_STABLEIDS_H
#define LLVM_IR_STABLEIDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <unordered_map>

namespace llvm {

class Instruction;
class LLVMContext;
class MDNode;
class Module;
class TagSet;

inline constexpr StringLiteral StableIDKind = "ir.id";
inline constexpr StringLiteral CopyNumberKind = "ir.copy";

/// Gives an ID to each instruction that has none, and carries the kind. An
/// empty \p ModuleName stands for getStableModuleName(M). Returns whether any
/// instruction got one.
bool assignStableIDs(Module &M, StringRef ModuleName = "");

/// A name that depends on no folder, no function body and no local symbol.
std::string getStableModuleName(const Module &M);

/// Where several instructions of a function have one ID, tags them
/// `!ir.copy !{i64 ID, i32 N}`, counting from 0. Earlier numbers go.
void numberCopies(Module &M);

/// One ID as assigned, and several after a merge.
SmallVector<uint64_t, 2> getStableIDs(const Instruction &I);

/// The same for the tags of an SDNode or a MachineInstr.
SmallVector<uint64_t, 2> getStableIDs(TagSet Tags);

/// The number that numberCopies gave to \p I as a holder of \p ID.
std::optional<unsigned> getCopyNumber(const Instruction &I, uint64_t ID);

/// The tag's node, as TagIndex::find takes it.
MDNode *getStableIDNode(LLVMContext &Ctx, uint64_t ID);

/// Finds instructions by ID. It does not follow later changes to the module.
class StableIDIndex {
  // Not a DenseMap, which reserves two keys that a caller may ask for.
  std::unordered_map<uint64_t, SmallVector<Instruction *, 1>> Holders;

public:
  explicit StableIDIndex(Module &M);

  /// In the module's order. There is one right after assignStableIDs, none if
  /// it was deleted since, and several if it was copied or expanded.
  ArrayRef<Instruction *> find(uint64_t ID) const;
};

} // namespace llvm

#endif // LLVM_IR_STABLEIDS_H
