//===- RustLoops.cpp - The IR of a loop of Rust source --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A loop of the source that never repeats is no loop in IR. The loops around
/// it, inside it, or inlined into it must not be taken for it. So its loop is
/// the innermost that
///
/// 1. has none of the code that its function has before or after it, and
/// 2. is more than one inner loop, one macro or one inlined call.
///
//===----------------------------------------------------------------------===//

#include "RustLoops.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace llvm::carry;

/// The outermost of the locations of \p I that is in the site, or null.
static const DILocation *frameOf(const Instruction &I, const RustSite &Site) {
  const DILocation *Found = nullptr;
  for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
    if (any_of(Site.Ranges, [&](auto &Range) { return Range.contains(*At); }))
      Found = At;
  return Found;
}

/// What \p I belongs to that may have a loop of its own, or null.
static const void *partOf(const Instruction &I, const DILocation &Frame,
                          const RustSite &Site) {
  for (const SourceRange &Range : Site.Inner)
    if (Range.contains(Frame))
      return &Range;
  return I.getDebugLoc().get() == &Frame ? nullptr : &Frame;
}

/// For an instruction outside the site. A macro of the same crate gives code
/// the lines of its definition, which are above its use or in another file.
static bool mayBeOfMacro(const Instruction &I, const DILocation &Frame) {
  const DILocation *At = I.getDebugLoc();
  while (At && At->getInlinedAt() != Frame.getInlinedAt())
    At = At->getInlinedAt();
  const DISubprogram *Function = Frame.getScope()->getSubprogram();
  return At && (At->getFile() != Function->getFile() ||
                At->getLine() < Function->getLine());
}

static bool isLoopOf(const Loop &L, const DILocation &Frame,
                     const RustSite &Site) {
  SmallPtrSet<const void *, 4> Parts;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if (!I.getDebugLoc() || I.isLifetimeStartOrEnd())
        continue;
      const DILocation *Own = frameOf(I, Site);
      if (Own ? Own->getInlinedAt() != Frame.getInlinedAt()
              : !mayBeOfMacro(I, Frame))
        return false;
      if (Own)
        Parts.insert(partOf(I, *Own, Site));
    }
  return Parts.size() > 1 || Parts.contains(nullptr);
}

/// Whether it is in a closure or a function that is written inside the loop.
static bool isInInnerFunction(const DILocation &Frame, const RustSite &Site) {
  const DISubprogram *Function = Frame.getScope()->getSubprogram();
  return Function->getLine() + Function->getName().starts_with("{") >
         Site.Ranges.front().Line;
}

FoundLoops carry::findRustLoops(const RustSite &Site,
                                ArrayRef<Instruction *> Code,
                                const LoopInfo &Loops) {
  struct Copy {
    const DILocation *Frame;
    SmallSetVector<Loop *, 4> Candidates;
  };
  MapVector<const DILocation *, Copy> ByInlining;
  for (Instruction *I : Code) {
    const DILocation *Frame = frameOf(*I, Site);
    Copy &Own = ByInlining[Frame->getInlinedAt()];
    Own.Frame = Frame;
    for (Loop *L = Loops.getLoopFor(I->getParent());
         L && Own.Candidates.insert(L);)
      L = L->getParentLoop();
  }

  FoundLoops Found;
  for (auto &[Frame, Candidates] : make_second_range(ByInlining)) {
    SmallVector<Loop *, 4> Fitting;
    for (Loop *L : Candidates)
      if (isLoopOf(*L, *Frame, Site))
        Fitting.push_back(L);
    for (Loop *L : Fitting)
      if (none_of(Fitting,
                  [&](Loop *In) { return In != L && L->contains(In); }))
        Found.Loops.push_back(L);
    Found.LacksOne |= Fitting.empty() && !isInInnerFunction(*Frame, Site);
  }
  return Found;
}
