//===- Store.h - Where sets of tags live ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A context has two stores.
///
/// The lasting one has every set that a pass can see, which must stay valid as
/// long as the context. It frees nothing, and makes each attachment and group
/// once. Places start again with each code generation, so a JIT that compiles a
/// module twice finds all its sets again.
///
/// The scratch one has the IR tracker's sets, which end as metadata, and is
/// emptied after each rewrite.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_STORE_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_STORE_H

#include "KindTable.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/TagSet.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

namespace llvm::carry {

class Store;

/// The audit's number for an attachment as it entered. 0 is none.
using OriginID = uint32_t;

/// One tag as it was put on one instruction.
struct alignas(8) Attachment {
  const KindInfo *Kind;
  MDNode *Node;
  /// Counts up as tags are read. With the kind's rank, it orders a set.
  uint32_t Place;
  OriginID Origin : 31;
  uint32_t IsScratch : 1;

  CarriedTag tag() const { return {Kind->Name, Node}; }
  bool operator==(const Attachment &Other) const {
    return Place == Other.Place && Node == Other.Node && Kind == Other.Kind &&
           Origin == Other.Origin;
  }
};

struct Group;

/// Nothing, one attachment, or a group of them. The low two bits stay clear.
class Bag {
  static constexpr uintptr_t GroupBit = 4;
  uintptr_t Bits = 0;

public:
  Bag() = default;
  Bag(const Attachment *A) : Bits(uintptr_t(A)) {}
  Bag(const Group *G) : Bits(uintptr_t(G) | GroupBit) {}
  explicit Bag(uintptr_t Bits) : Bits(Bits) {}

  uintptr_t bits() const { return Bits; }
  explicit operator bool() const { return Bits; }
  bool operator==(Bag Other) const { return Bits == Other.Bits; }
  bool operator!=(Bag Other) const { return Bits != Other.Bits; }

  const Attachment *asAttachment() const {
    return Bits & GroupBit ? nullptr : reinterpret_cast<Attachment *>(Bits);
  }
  const Group *asGroup() const {
    return Bits & GroupBit ? reinterpret_cast<Group *>(Bits ^ GroupBit)
                           : nullptr;
  }

  Store &store() const;
  /// Whether it has a tag that is not hidden.
  bool isShown() const;
};

/// Its members follow it in memory.
struct alignas(8) Group {
  enum ShapeKind : uint16_t {
    /// Two or more attachments, by their places.
    List,
    /// The union of two bags, so that a large union costs O(1).
    Pair,
    /// The first four bags of a SetParts, or all six.
    Set,
    VotingSet,
    ObjectingSet,
  };

  Store *Owner;
  ShapeKind Shape;
  bool IsShown;
  uint32_t Size;

  ArrayRef<Bag> members() const {
    return {reinterpret_cast<const Bag *>(this + 1), Size};
  }
};

inline bool Bag::isShown() const {
  return asGroup() ? asGroup()->IsShown
                   : Bits && !asAttachment()->Kind->isHidden();
}

/// The high half of the result is the hash.
inline uint64_t mixHash(uint64_t Hash, uint64_t Word) {
  return (rotl(Hash, 32) ^ Word) * 0x9e3779b97f4a7c15;
}

class Store {
public:
  enum Lifetime { Lasting, Scratch };

  Store(Context &Owner, Lifetime Life) : Owner(Owner), Life(Life) {}

  Context &Owner;

  const Attachment *attach(const KindInfo &Kind, MDNode *Node, OriginID Origin,
                           uint32_t Place);
  const Group *group(Group::ShapeKind Shape, ArrayRef<Bag> Members);

  /// The first of \p Count places that come after all earlier ones.
  uint32_t takePlaces(uint32_t Count) {
    return std::exchange(NextPlace, NextPlace + Count);
  }

  bool hasTakenPlaces() const { return NextPlace; }

  /// Frees scratch sets. Lasting ones stay, and will be found again.
  void restart() {
    if (Life == Scratch && versions::mayBeInUse(Arena))
      Arena.Reset();
    NextPlace = 0;
  }

private:
  struct AttachmentInfo : DenseMapInfo<const Attachment *> {
    static unsigned getHashValue(const Attachment *A);
    static bool isEqual(const Attachment *A, const Attachment *B);
  };

  struct GroupInfo : DenseMapInfo<const Group *> {
    using Key = std::pair<Group::ShapeKind, ArrayRef<Bag>>;
    using DenseMapInfo::isEqual;
    static unsigned getHashValue(const Key &K);
    static unsigned getHashValue(const Group *G);
    static bool isEqual(const Key &K, const Group *G);
  };

  const Lifetime Life;
  uint32_t NextPlace = 0;
  BumpPtrAllocator Arena;
  /// A context's first code generation needs no hashing.
  std::vector<const Attachment *> FirstAtPlace;
  DenseSet<const Attachment *, AttachmentInfo> Attachments;
  DenseSet<const Group *, GroupInfo> Groups;

  void *allocate(size_t Size);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_STORE_H
