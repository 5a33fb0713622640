//===- MachineReasons.h - Why code was made ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction gets a reason as it is built, and loses it if it then
/// inherits from IR. For that, an untagged IR instruction has a hidden tag.
/// What has neither at the end of a pass is "unknown", since it may have lost
/// its tags.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINEREASONS_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINEREASONS_H

#include "Core/Storage/Context.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class Function;
class MachineFunction;
class MachineInstr;

namespace carry {

/// Gives a function's code its reasons.
class MachineReasons {
  const KindTable &Kinds;
  LLVMContext &Ctx;
  Store &In;
  StringMap<TagSet> Sets;

public:
  MachineReasons(const Function &F, const KindTable &Kinds);

  /// That of the innermost MachineReasonScope.
  TagSet Current;
  /// Whether some instruction may have neither a reason nor a source.
  bool MayHaveGaps = false;

  TagSet setOf(StringRef Reason);
  TagSet setOf(MDNode *Reason);
  /// The reason that \p MI starts with, if any is known.
  TagSet forNew(const MachineInstr &MI);
  /// \p Tags, which are those of \p I, with the reason that a pass gave it.
  TagSet withReasonOf(const Instruction &I, TagSet Tags);
  /// Explains the rest, which \p Pass has left.
  void fillGaps(MachineFunction &MF, StringRef Pass);
};

inline bool isExplained(TagSet Tags) {
  SetParts Parts = partsOf(Tags);
  return Parts.Work || Parts.Access || Parts.Reason;
}

/// \p Tags with a hidden one, which goes where any tag of its holder would.
TagSet withHiddenTag(LLVMContext &Ctx, TagSet Tags, Role R);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_MACHINE_MACHINEREASONS_H
