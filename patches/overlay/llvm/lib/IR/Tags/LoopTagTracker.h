//===- LoopTagTracker.h - Loop tags in IR passes ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_IR_TAGS_LOOPTAGTRACKER_H
#define LLVM_LIB_IR_TAGS_LOOPTAGTRACKER_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/LoopTagMetadata.h"
#include "llvm/IR/OptimizerTagTracking.h"
#include <list>

namespace llvm::carry {

enum class Pipeline { Optimizer, CodeGen };

class FoundLoop;
class LoopForest;

/// Hides loop tags from LLVM's passes, and finds their loops again after each
/// pass that changes control flow. In the optimizer it does the same for a
/// request for if-conversion.
class LoopTagTracker {
public:
  LoopTagTracker(Module &M, CarriedKinds Kinds, Pipeline P);

  static bool mayHaveRequests(const Module &M, Pipeline P);
  bool isActive() const { return StampKind.has_value(); }
  bool isStampKind(unsigned KindID) const { return StampKind == KindID; }

  void hide(const PassExtent &Extent);
  void follow(const PassExtent &Extent, StringRef Pass);
  void show(const PassExtent &Extent, StringRef Pass);

  void created(const Instruction &I) { MayHaveNewLoops |= I.isTerminator(); }
  void erasing(Instruction &I);
  void copy(BasicBlock &To, const BasicBlock &From);
  void merge(BasicBlock &Kept, const BasicBlock &Equal);
  void endPass();

private:
  using Records = SmallSetVector<MDNode *, 4>;
  using RecordOfLoop = DenseMap<const FoundLoop *, MDNode *>;

  struct StampedFunction {
    WeakVH Function;
    std::string Name;
    MDNode *Home;
    Records Held;
  };

  Module &M;
  CarriedKinds Kinds;
  Pipeline Purpose;
  std::optional<unsigned> StampKind;
  std::list<StampedFunction> Stamped;
  DenseMap<const Function *, StampedFunction *> StampedByAddress;
  /// Records that need no report if their function is deleted.
  SmallPtrSet<MDNode *, 8> AccountedFor;
  /// Records that live on in a union.
  SmallPtrSet<MDNode *, 8> Merged;
  DenseMap<std::pair<MDNode *, MDNode *>, MDNode *> Unions;
  /// Blocks whose next terminator gets a stamp.
  SmallVector<std::pair<WeakVH, MDNode *>, 8> Bequests;
  bool MayHaveNewLoops = false;

  StampedFunction *find(const Function &F) const;
  StampedFunction &stateOf(Function &F);
  bool isHidden(const Metadata *Property) const;
  MDNode *takeTagsOut(Instruction &Branch);
  MDNode *uniteRecords(MDNode *A, MDNode *B);

  void hide(Function &F);
  void follow(Function &F, const LoopForest &Loops, StringRef Pass);
  void show(Function &F, StringRef Pass);
  void stamp(Function &F, const LoopForest &Loops, const RecordOfLoop &Chosen);
  void reportGone(MDNode &Record, const StampedFunction &From, StringRef Pass,
                  bool IsLost);
};

} // namespace llvm::carry

#endif // LLVM_LIB_IR_TAGS_LOOPTAGTRACKER_H
