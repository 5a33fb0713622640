//===- MachineTagHooks.h - Tag hooks in MIR ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What upstream's machine code calls so that tags follow its rewrites.
/// Declarations only, so that a change to a rule recompiles no upstream file.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_MACHINETAGHOOKS_H
#define LLVM_THROUGHLINE_CORE_MACHINETAGHOOKS_H

#include "llvm/CodeGen/MachineTagScope.h"

namespace llvm {

class AbstractSlotTrackerStorage;
class Pass;

namespace carry {

/// Gives \p MF a tracker if its module carries a kind. One that is selected
/// with no tag loses it again.
void startTracking(MachineFunction &MF);

void created(MachineTagTracker &Tracker, MachineInstr &MI);
/// Gives \p MF a tracker if \p MI brings its first tag.
void inserting(MachineFunction &MF, MachineInstr &MI);
void removing(MachineTagTracker &Tracker, MachineInstr &MI);
void deleting(MachineTagTracker &Tracker, MachineInstr &MI);
void deleting(MachineTagTracker &Tracker, MachineBasicBlock &MBB);
void beginPass(MachineTagTracker &Tracker);
void endPass(MachineTagTracker &Tracker, const Pass &P, bool Changed);

/// \p Folded does the work of \p MI, with \p Load or a stack slot folded in.
void folded(MachineInstr &Folded, const MachineInstr &MI,
            const MachineInstr *Load = nullptr);

/// Merges the tags of equal sequences, from \p Equal up to \p End, into the
/// one that starts at \p Kept.
void mergeSequence(MachineBasicBlock::iterator Kept,
                   MachineBasicBlock::iterator Equal,
                   MachineBasicBlock::iterator End);

/// The tags of the instructions from \p First up to \p End, fused.
TagSet tagsOfRange(MachineBasicBlock::instr_iterator First,
                   MachineBasicBlock::instr_iterator End);

/// \p MI is about to be erased, as its value reaches it from equal earlier
/// instructions on every path.
void mergeIntoReachingDefs(MachineInstr &MI);

/// Numbers the nodes of tags that machine passes made.
void numberTagNodes(const MachineFunction &MF,
                    AbstractSlotTrackerStorage &Slots);

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_MACHINETAGHOOKS_H
