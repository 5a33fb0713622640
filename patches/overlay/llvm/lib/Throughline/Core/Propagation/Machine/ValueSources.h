//===- ValueSources.h - Which IR makes a value ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_VALUESOURCES_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_VALUESOURCES_H

#include "Core/Storage/Context.h"

namespace llvm {
class MachineInstr;

namespace carry {

/// Leads from a machine instruction's tags back to the IR instructions.
class ValueSources {
  DenseMap<const Attachment *, const Instruction *> Sources;
  DenseMap<const Instruction *, TagSet> Tags;
  AttachmentWalk Known;

public:
  using Values = SmallVector<const Instruction *, 2>;

  /// Returns \p Set, with a hidden tag if it has no other that is new.
  TagSet add(const Instruction &I, TagSet Set);

  /// False for code that was read as MIR.
  bool knowsIR() const { return !Tags.empty(); }

  /// Those whose value \p MI makes, and not those that were folded into it.
  Values resultsOf(const MachineInstr &MI) const;

  TagSet tagsOf(const Instruction &I) const { return Tags.lookup(&I); }
};

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_VALUESOURCES_H
