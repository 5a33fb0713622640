//===- llvm/IR/TagStorage.h - The inside of a TagSet ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For the trackers and the audit. Passes use TagSet.h.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_TAGSTORAGE_H
#define LLVM_IR_TAGSTORAGE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/FMF.h"
#include "llvm/IR/TagSet.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/Allocator.h"
#include <memory>
#include <vector>

namespace llvm {

class DAGTagTracker;
class LLVMContext;

namespace carry {

class Audit;
class IRTagTracker;
struct Origin;

/// One tag as it was put on one instruction.
struct Attachment {
  CarriedTag Tag;
  /// Null without the audit.
  Origin *From;
  /// The kind's place in `!llvm.carry`, then the age, give the stable order.
  uint32_t Rank;
  uint32_t Serial;
  bool IsClaim;
};

/// Either a list or the union of two bags, so that a large union costs O(1).
struct Bag {
  ArrayRef<const Attachment *> Members;
  const Bag *Left = nullptr;
  const Bag *Right = nullptr;
};

/// What an instruction is, to the tags that are put on it.
enum class Role {
  Computation,
  Return,
  /// A load, a store or a call. It votes on `all` tags.
  Access,
};

/// The tags of accesses and returns are kept apart from those of computations:
/// when a piece of a call folds into a store, the store does not become a call.
struct SetStorage {
  class Context *Owner;
  const Bag *Work = nullptr;
  const Bag *Access = nullptr;
  /// The same two for tags of `all` kinds.
  const Bag *WorkClaims = nullptr;
  const Bag *AccessClaims = nullptr;
  bool Votes = false;
};

/// The tag state of one LLVMContext. Threads that compile have one each.
class Context {
  BumpPtrAllocator Arena;
  uint32_t NextSerial = 0;
  std::unique_ptr<Audit> TheAudit;

public:
  /// Non-null while a pipeline runs.
  IRTagTracker *IRTracker = nullptr;
  /// That of the DAG that is being selected, and stale between functions.
  DAGTagTracker *DAGTracker = nullptr;

  /// What a loop ID with tags was made from, so that taking them out again
  /// gives back the very same nodes.
  struct LoopIDParts {
    MDNode *Untagged;
    MDNode *Record;
  };
  DenseMap<const MDNode *, LoopIDParts> TaggedLoopIDs;

  /// Empty unless textual IR is being parsed.
  std::vector<std::pair<WeakVH, FastMathFlags>> HeldPhiFlags;

  Context();
  ~Context();

  static Context &get(LLVMContext &Ctx);
  static Context *getIfExists(LLVMContext &Ctx);

  /// Null unless `-carry-audit` is given.
  Audit *getAudit() const { return TheAudit.get(); }

  template <typename T> const T *save(const T &Value) {
    const T *Saved = new (Arena) T(Value);
    if (!TagSlot::canHold(Saved))
      report_fatal_error("tags need heap addresses of at most 48 bits");
    return Saved;
  }

  /// \p Members are in order of age. An empty bag is null.
  const Bag *makeBag(ArrayRef<const Attachment *> Members);

  /// \p Kind need not be among \p Kinds.
  const Attachment *attach(const CarriedKinds &Kinds, StringRef Kind,
                           MDNode *Node, Origin *From);

  TagSet makeSet(ArrayRef<const Attachment *> Members, Role R, bool Votes);

  /// The same as attach and makeSet for the usual case: one tag, of the kind at
  /// \p Rank in the list, with no vote and no audit.
  TagSet makeSingle(StringRef Kind, uint32_t Rank, MDNode *Node, Role R);
};

/// Visits sets without going twice through a part that they share.
class AttachmentWalk {
  SmallPtrSet<const Bag *, 8> Seen;

public:
  using Visitor = function_ref<void(const Attachment &)>;
  void visit(const Bag *B, Visitor Visit);
  void visit(TagSet Set, Visitor Visit);
};

/// The attachments in the stable order. Several may be of the same tag.
SmallVector<const Attachment *, 4> attachmentsOf(TagSet Set);

inline bool votes(TagSet Set) {
  return Set.getStorage() && Set.getStorage()->Votes;
}

/// The set for a piece of an access that is no access itself.
TagSet abstaining(TagSet Set);

/// Only the tags that came from computations.
TagSet workOf(TagSet Set);

/// The same tags, as if they had been put on an instruction of role \p R.
TagSet recast(TagSet Set, Role R);

/// The plain union, with no vote.
TagSet unionOf(TagSet A, TagSet B);

inline bool hasClaims(const CarriedKinds &Kinds) {
  return any_of(Kinds, [](const CarriedKind &K) { return K.IsClaim; });
}

} // namespace carry
} // namespace llvm

#endif // LLVM_IR_TAGSTORAGE_H
