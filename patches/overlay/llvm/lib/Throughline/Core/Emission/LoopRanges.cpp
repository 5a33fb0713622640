//===- LoopRanges.cpp - Where loops lie in the code -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopRanges.h"

using namespace llvm;
using namespace llvm::carry;

const MachineInstr *carry::lastCodeOf(const MachineBasicBlock &MBB) {
  for (const MachineInstr &MI : reverse(MBB))
    if (!MI.isMetaInstruction())
      return &MI;
  return nullptr;
}

LoopRanges::LoopRanges(CodeLoops Found) : Loops(std::move(Found)) {
  for (const CodeLoop &L : Loops.All) {
    const MachineBasicBlock *First = L.Header;
    while (First && !lastCodeOf(*First))
      First = First->getNextNode();
    Headers[First].push_back(&L);
  }
}

void LoopRanges::closeFrom(Chunk &C, size_t Depth) {
  while (Open.size() > Depth)
    C.Loops.find(Open.pop_back_val())->second.Ranges.back().End = C.End;
}

void LoopRanges::enter(Chunk &C, const MachineBasicBlock &MBB,
                       CodePlace Start) {
  SmallVector<const CodeLoop *, 4> Nest;
  for (const CodeLoop *L = Loops.Innermost.lookup(&MBB); L; L = L->Parent)
    Nest.push_back(L);
  std::reverse(Nest.begin(), Nest.end());
  closeFrom(C, mismatch(Open, Nest).first - Open.begin());

  for (const CodeLoop *L : drop_begin(Nest, Open.size())) {
    unsigned Number = Numbers.try_emplace(L, Numbers.size() + 1).first->second;
    LoopPart New = {Number, Numbers.lookup(L->Parent)};
    C.Loops.insert({L, New}).first->second.Ranges.push_back({Start, Start});
    Open.push_back(L);
  }
  for (const CodeLoop *L : Headers.lookup(&MBB))
    if (auto *Part = C.Loops.find(L); Part != C.Loops.end())
      Part->second.Header = Start;
}
