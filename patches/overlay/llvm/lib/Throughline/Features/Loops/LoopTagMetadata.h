//===- LoopTagMetadata.h - A loop's tags in the IR --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In stored IR a loop's tags are properties in its loop ID. LLVM's passes
/// treat a loop with an ID differently from one without, and drop IDs. So while
/// they run, the tags are hidden in a stamp on the terminator of every block.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPTAGMETADATA_H
#define LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPTAGMETADATA_H

#include "Core/Storage/OtherTags.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/Throughline/Features/Loops/RemovedLoops.h"

namespace llvm {

namespace carry {

inline constexpr StringLiteral LoopTagProperty = "llvm.loop.tag";
inline constexpr StringLiteral LoopHistoryProperty = "llvm.loop.made";
inline constexpr StringLiteral LoopStampKind = "llvm.carry.loop";

MDNode *makeLoopID(LLVMContext &Ctx, ArrayRef<Metadata *> Properties);

void addRemovedLoop(Module &M, const RemovedLoop &Loop);

/// Replaces each property that is a tag, hidden or not, by its image.
void mapLoopTags(Function &F, NodeMap Image);
void mapRemovedLoops(Module &M, NodeMap Image);

/// Whether \p Node starts as a loop's tag does.
bool isLoopTagProperty(const MDNode &Node);

/// The tag in `!{!"llvm.loop.tag", !"kind", !node}`, if \p Property is that.
std::optional<CarriedTag> parseLoopTag(const Metadata *Property);

/// Whether \p Property is `!{!"llvm.loop.made", !{!"step", i32 N}, ...}`, which
/// says what made this copy of a tagged loop.
bool isLoopHistory(const Metadata *Property);

/// \p History, which may be null, with one more step.
MDNode *withStep(LLVMContext &Ctx, MDNode *History, StringRef Step,
                 unsigned By = 0);

/// The tags among the operands of loop IDs or of stamps' records, if not null.
TagSet tagsOfLoopProperties(const Module &M, ArrayRef<const MDNode *> Lists);

/// Says which loop a block was in when the loops were last found.
class LoopStamp {
  MDNode *Node = nullptr;

public:
  LoopStamp() = default;
  explicit LoopStamp(MDNode *Node) : Node(Node) {}
  LoopStamp(unsigned Depth, MDNode *Record, MDNode &Home, MDNode *History);
  static LoopStamp of(const BasicBlock &BB);
  /// Does nothing if it is null.
  void putOn(BasicBlock &BB) const;

  MDNode *node() const { return Node; }
  explicit operator bool() const { return Node; }
  /// The history does not count.
  bool operator==(LoopStamp Other) const;

  unsigned depth() const;
  /// Lists the properties, and is shared by the loop's copies. Null for an
  /// untagged loop.
  MDNode *record() const;
  /// Stands for the function, since the inliner brings stamps from others.
  MDNode *home() const;
  /// Null for the original.
  MDNode *history() const;
  /// The same stamp after a step, which only a tagged loop notes.
  LoopStamp after(StringRef Step, unsigned By = 0) const;
};

/// Which loop a loop is, by the stamps of its own blocks and the choices for
/// the loops around it. The blocks of an unrolled inner loop are among its own,
/// so the outermost stamp counts. That of a loop around it counts last: the two
/// are then pieces of one loop with several latches.
LoopStamp chooseStamp(ArrayRef<LoopStamp> Own, ArrayRef<LoopStamp> Around);

/// The blocks of \p L that are in no inner loop.
template <typename LoopT> auto ownBlocksOf(const LoopT &L) {
  using Block = decltype(L.getHeader());
  SmallDenseSet<Block, 16> Inner;
  for (const LoopT *Child : L)
    Inner.insert(Child->block_begin(), Child->block_end());
  SmallVector<Block, 8> Own;
  copy_if(L.blocks(), std::back_inserter(Own),
          [&](Block B) { return !Inner.contains(B); });
  return Own;
}

/// The branches whose `!llvm.loop` holds the tags of \p L: its latches, but not
/// one in an inner loop. If that leaves none, its header's.
template <typename LoopT>
SmallVector<Instruction *, 2> tagHoldersOf(const LoopT &L) {
  SmallVector<Instruction *, 2> Holders;
  for (BasicBlock *BB : ownBlocksOf(L))
    if (L.isLoopLatch(BB))
      Holders.push_back(BB->getTerminator());
  if (Holders.empty())
    Holders.push_back(L.getHeader()->getTerminator());
  return Holders;
}

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPTAGMETADATA_H
