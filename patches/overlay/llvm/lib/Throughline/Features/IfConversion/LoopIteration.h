//===- LoopIteration.h - One trip through a loop ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_LOOPITERATION_H
#define LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_LOOPITERATION_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {

class BasicBlock;
class Instruction;
class Loop;
class LoopInfo;

namespace ifconvert {

/// Why a loop cannot become one block.
struct Obstacle {
  const Instruction *Culprit;
  StringRef What;
};

using BlockSet = SmallSetVector<BasicBlock *, 4>;

/// The successors of \p BB, but for those that do nothing except be
/// `unreachable`, like the default of a switch that covers every value.
BlockSet liveSuccessors(BasicBlock &BB);

/// A loop as an acyclic graph, whose paths lead from the header to a back edge
/// or an exit. It stays valid while other loops are converted.
class LoopIteration {
public:
  LoopIteration(Loop &L, const LoopInfo &LI);

  /// The header first, and each block after its predecessors.
  ArrayRef<BasicBlock *> blocks() const { return Blocks; }
  BasicBlock &header() const { return *Blocks.front(); }
  bool contains(const BasicBlock *BB) const { return Indices.contains(BB); }
  BlockSet predecessorsOf(BasicBlock &BB) const;

  /// If there is one, the functions below have no meaning.
  std::optional<Obstacle> obstacle() const { return InTheWay; }

  /// Null if the loop never ends.
  BasicBlock *exit() const { return Exit; }
  BasicBlock &dominatorOf(const BasicBlock &BB) const;
  BasicBlock &commonDominatorOf(const BlockSet &Set) const;
  /// Whether \p BB runs whenever its immediate dominator does.
  bool followsDominator(const BasicBlock &BB) const;
  bool alwaysRuns(const BasicBlock &BB) const;

private:
  SmallVector<BasicBlock *, 8> Blocks;
  DenseMap<const BasicBlock *, unsigned> Indices;
  /// Indices of blocks. One past the last stands for the iteration's end.
  SmallVector<unsigned, 8> Dominators, PostDominators;
  BasicBlock *Exit = nullptr;
  std::optional<Obstacle> InTheWay;

  std::optional<Obstacle> findInnerCycle() const;
  std::optional<Obstacle> findExit();
  void findDominators();
  void findPostDominators();
  bool postDominates(unsigned Later, unsigned Earlier) const;
};

} // namespace ifconvert
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_IFCONVERSION_LOOPITERATION_H
