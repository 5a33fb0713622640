//===- llvm/IR/TagSet.h - Sets of carried metadata --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The value that an SDNode or a MachineInstr holds. Most of CodeGen includes
/// this header, so it has declarations only.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_TAGSET_H
#define LLVM_IR_TAGSET_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/PluginABI.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

class Instruction;
class MDNode;
class Module;
class ModuleSlotTracker;
class raw_ostream;

namespace carry {
/// Never defined: its address encodes a set, as Core/Storage/Sets.h tells.
struct SetStorage;
} // namespace carry

/// One piece of carried metadata. Both members live as long as the context.
struct CarriedTag {
  StringRef Kind;
  MDNode *Node;
};

/// An immutable set of tags: one pointer, valid as long as the LLVMContext.
class TagSet {
  const carry::SetStorage *Storage = nullptr;

public:
  TagSet() = default;
  explicit TagSet(const carry::SetStorage *Storage) : Storage(Storage) {}

  /// The set of one tag, or of the members of an `llvm.carry.set` node.
  static TagSet get(const Module &M, StringRef Kind, MDNode *Node);

  /// The tags of all carried kinds on \p I, which must be in a module.
  static TagSet get(const Instruction &I);

  bool empty() const;

  /// Each tag once: by the order of `!llvm.carry`, then in program order.
  SmallVector<CarriedTag, 4> tags() const;

  /// The nodes of the tags of one kind.
  SmallVector<MDNode *, 4> nodes(StringRef Kind) const;

  /// Whether there is a tag of \p Kind, with \p Node if one is given.
  bool contains(StringRef Kind, const MDNode *Node = nullptr) const;

  /// The tags for an instruction that does the work of both holders. If both
  /// are loads, stores or calls, an `all` tag stays only if both have it.
  [[nodiscard]] TagSet fusedWith(TagSet Other) const;

  /// The tags for an instruction that stands for two equal ones. An `all` tag
  /// stays only if both have it.
  [[nodiscard]] TagSet mergedWith(TagSet Other) const;

  /// This set less the tags of \p Kind, or only the one with \p Node.
  [[nodiscard]] TagSet without(StringRef Kind,
                               const MDNode *Node = nullptr) const;

  /// Prints `tags("kind" !1, ...)`.
  void print(raw_ostream &OS, ModuleSlotTracker &MST) const;

  /// May be non-null for an empty set, which still votes on `all` tags.
  const carry::SetStorage *getStorage() const { return Storage; }
};

namespace carry {

/// All that a node or an instruction gains: its set, and 16 bits for its
/// tracker. Those lie above the set's address, where no allocator reaches.
class TagSlot {
  static constexpr unsigned AddressBits = 48;
  uint64_t Address : AddressBits;
  mutable uint64_t State : 64 - AddressBits;

public:
  TagSlot() : Address(0), State(0) {}

  static bool canHold(const void *Storage) {
    return !(uint64_t(reinterpret_cast<uintptr_t>(Storage)) >> AddressBits);
  }

  TagSet get() const {
    return TagSet(reinterpret_cast<const SetStorage *>(uintptr_t(Address)));
  }
  void set(TagSet Tags) {
    Address = reinterpret_cast<uintptr_t>(Tags.getStorage());
  }

  uint16_t getState() const { return State; }
  void setState(uint16_t NewState) const { State = NewState; }
};

static_assert(sizeof(TagSlot) == 8);

} // namespace carry
} // namespace llvm

#endif // LLVM_IR_TAGSET_H
