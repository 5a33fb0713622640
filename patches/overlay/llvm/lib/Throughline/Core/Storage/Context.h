//===- Context.h - The tag state of one LLVMContext -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_STORAGE_CONTEXT_H
#define LLVM_LIB_THROUGHLINE_CORE_STORAGE_CONTEXT_H

#include "Sets.h"

namespace llvm {

class DAGTagTracker;
class LLVMContext;

namespace carry {

class TrackedRun;

/// What the storage needs of the audit.
class Witness {
public:
  virtual ~Witness() = default;

  /// \p Set is the innermost set node around \p Node, if any.
  virtual OriginID originOf(const Instruction &I, unsigned KindID,
                            const MDNode *Node, const MDNode *Set) const = 0;

  /// The node that stands for the attachment in the IR, if not its own.
  virtual MDNode *markOf(OriginID Origin) const = 0;

  /// The `all` policy drops the attachment.
  virtual void outvoted(OriginID Origin) = 0;
};

/// Threads that compile have one each, so nothing here needs a lock.
class Context {
public:
  static Context &get(LLVMContext &Ctx);
  static Context *getIfExists(LLVMContext &Ctx);

  Store Lasting{*this, Store::Lasting};
  Store Scratch{*this, Store::Scratch};

  /// Null unless `-carry-audit` is given.
  std::unique_ptr<Witness> Audit;

  /// All three are null unless passes are running.
  TrackedRun *Run = nullptr;
  const Module *ModuleOfRun = nullptr;
  std::shared_ptr<const KindTable> KindsOfRun;

  /// That of the module that was last asked about.
  std::shared_ptr<const KindTable> LastKinds;

  /// That of the DAG that is being selected, and stale between functions.
  DAGTagTracker *DAGTracker = nullptr;

  const KindInfo &intern(const CarriedKind &Kind, unsigned Rank);

  /// The set for a pass that reads tags. The same tags give the same set.
  TagSet setForReader(ArrayRef<Entering> Tags, Role R, bool Votes);

  /// Room for other parts to keep one \p State each.
  template <typename State> State &stateOf() {
    static char Key;
    std::shared_ptr<void> &Slot = States[&Key];
    if (!Slot)
      Slot = std::make_shared<State>();
    return *static_cast<State *>(Slot.get());
  }

private:
  BumpPtrAllocator Arena;
  DenseMap<std::tuple<const char *, unsigned, unsigned>, const KindInfo *>
      Kinds;
  DenseMap<ArrayRef<uintptr_t>, TagSet> ReadSets;
  /// After those of any code generation.
  uint32_t NextReadPlace = 1u << 31;
  SmallDenseMap<const char *, std::shared_ptr<void>, 4> States;
};

/// False proves that no metadata of the context has the string.
bool mayMention(const LLVMContext &Ctx, StringRef Text);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_STORAGE_CONTEXT_H
