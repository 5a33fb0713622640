//===- LoopsInCode.cpp - The loops that the section lists -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Audit/TagAudit.h"
#include "Core/Emission/ChunkNotes.h"
#include "LoopTagTracker.h"
#include "MachineLoopStamp.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

using Records = SmallSetVector<MDNode *, 4>;

static Records recordsOfIR(const Function &F) {
  Records All;
  if (LoopTagTracker::get(F.getContext()))
    for (const BasicBlock &BB : F)
      if (MDNode *Record = LoopStamp::of(BB).record())
        All.insert(Record);
  return All;
}

/// It is lost if its blocks still loop as deep as they did.
static void reportMissing(Audit &TheAudit, MDNode &Record,
                          const MachineFunction &MF,
                          const MachineLoopInfo &Loops) {
  bool IsLost = any_of(MF, [&](const MachineBasicBlock &MBB) {
    const BasicBlock *BB = MBB.getBasicBlock();
    LoopStamp Stamp = BB ? LoopStamp::of(*BB) : LoopStamp();
    return Stamp.record() == &Record &&
           Loops.getLoopDepth(&MBB) >= Stamp.depth();
  });
  auto &F = const_cast<Function &>(MF.getFunction());
  for (CarriedTag Tag : tagsOfLoopProperties(*F.getParent(), &Record).tags())
    TheAudit.addGone(
        Tag, "loop", &F, F.getName(), "code generation",
        IsLost ? ""
               : "the loop was removed: the machine code has no such loop");
}

CodeLoops carry::findLoops(const MachineFunction &MF, bool WithUntagged) {
  const Function &F = MF.getFunction();
  Records Missing = recordsOfIR(F);
  if (Missing.empty() && (!WithUntagged || MF.empty()))
    return CodeLoops();
  MachineDominatorTree Dominators(const_cast<MachineFunction &>(MF));
  MachineLoopInfo Loops(Dominators);

  CodeLoops Found;
  DenseMap<const MachineLoop *, CodeLoop *> Listed;
  auto List = [&](const MachineLoop *L) {
    if (CodeLoop *&Entry = Listed[L]; !Entry)
      Entry = &Found.All.emplace_back(CodeLoop{L->getHeader()});
    return Listed[L];
  };
  bool HasStamps = !Missing.empty();
  for (const MachineLoop *L : Loops.getLoopsInPreorder()) {
    LoopStamp Stamp = HasStamps ? stampOfLoop(*L) : LoopStamp();
    Missing.remove(Stamp.record());
    TagSet Tags = tagsOfLoopProperties(*F.getParent(), Stamp.record());
    if (Tags.empty() && !WithUntagged)
      continue;
    CodeLoop *Own = List(L);
    Own->Tags = Tags;
    SmallVector<Metadata *, 4> Steps;
    if (MDNode *History = Stamp.history())
      append_range(Steps, drop_begin(History->operands()));
    Own->Steps = MDNode::get(F.getContext(), Steps);
    for (const MachineLoop *Inner = L;
         Inner->getParentLoop() && !List(Inner)->Parent;
         Inner = Inner->getParentLoop())
      List(Inner)->Parent = List(Inner->getParentLoop());
  }
  for (const MachineBasicBlock &MBB : MF) {
    const MachineLoop *L = Loops.getLoopFor(&MBB);
    while (L && !Listed.contains(L))
      L = L->getParentLoop();
    if (L)
      Found.Innermost[&MBB] = Listed[L];
  }
  if (Audit *TheAudit = Audit::get(F.getContext()))
    for (MDNode *Record : Missing)
      reportMissing(*TheAudit, *Record, MF, Loops);
  return Found;
}
