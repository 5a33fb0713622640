//===- LoopTagTracker.h - Loop tags in IR passes ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPTAGTRACKER_H
#define LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPTAGTRACKER_H

#include "Core/Propagation/IR/PassObserver.h"
#include "LoopTagMetadata.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <list>

namespace llvm::carry {

class FoundLoop;
class LoopForest;

/// Hides loop tags from LLVM's passes, and finds their loops again after each
/// pass that changes control flow.
class LoopTagTracker final : public PassObserver {
public:
  /// A loop property named \p OtherProperty, if any, is treated as a tag is.
  LoopTagTracker(Module &M, const KindTable &Kinds, Pipeline P,
                 StringRef OtherProperty);
  ~LoopTagTracker() override;

  static bool isNeeded(const Module &M, const KindTable &Kinds,
                       StringRef OtherProperty);

  /// That of the running passes, if they have one.
  static LoopTagTracker *get(LLVMContext &Ctx);

  const Pipeline Purpose;

  bool ownsKind(unsigned KindID) const override { return KindID == StampKind; }
  void beginPass(const PassRun &Pass) override;
  void endPass(const PassRun &Pass, bool DeletedItsUnit) override;
  void created(const Instruction &I) override {
    MayHaveNewLoops |= I.isTerminator();
    NumNewTerminators += I.isTerminator();
  }
  void erasing(Instruction &I) override;
  void merge(BasicBlock &Kept, const BasicBlock &Equal) override;

  void hide(const PassExtent &Extent);
  void showInPass(const PassExtent &Extent) {
    show(Extent, Running.back().Name);
  }

  /// The loop of \p To, which is no clone, does the work of that of \p From.
  void copy(BasicBlock &To, LoopStamp From);

  /// Passes erase a terminator with its stamp, and make another.
  void stampNewTerminators();

private:
  using Records = SmallSetVector<MDNode *, 4>;
  /// What a loop's ID held.
  struct Hidden {
    MDNode *Record = nullptr;
    MDNode *History = nullptr;
  };
  using RecordOfLoop = DenseMap<const FoundLoop *, Hidden>;

  struct StampedFunction {
    WeakVH Function;
    std::string Name;
    MDNode *Home;
    Records Held;
  };

  Module &M;
  const KindTable &Kinds;
  const StringRef OtherProperty;
  const unsigned StampKind;

  struct RunningPass {
    StringRef Name;
    bool SeesTags;
    unsigned EarlierTerminators;
  };
  SmallVector<RunningPass, 8> Running;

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
  unsigned NumNewTerminators = 0;

  void setVisible(const PassRun &Pass, bool Visible);
  bool areVisible() const { return Running.empty() || Running.back().SeesTags; }
  void follow(const PassExtent &Extent, StringRef Pass);
  void show(const PassExtent &Extent, StringRef Pass);
  StampedFunction *find(const Function &F) const;
  StampedFunction &stateOf(Function &F);
  bool isHidden(const Metadata *Property) const;
  Hidden takeTagsOut(Instruction &Branch);
  MDNode *uniteRecords(MDNode *A, MDNode *B);

  void hide(Function &F);
  void follow(Function &F, const LoopForest &Loops, StringRef Pass);
  void show(Function &F, StringRef Pass);
  void stamp(Function &F, const LoopForest &Loops, const RecordOfLoop &Chosen);
  void reportGone(MDNode &Record, const StampedFunction &From, StringRef Pass,
                  bool IsLost);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_FEATURES_LOOPS_LOOPTAGTRACKER_H
