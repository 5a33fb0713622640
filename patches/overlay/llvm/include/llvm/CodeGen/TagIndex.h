//===- TagIndex.h - Find instructions by their tags -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_TAGINDEX_H
#define LLVM_CODEGEN_TAGINDEX_H

#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm {

/// What an instruction does. The tag section stores these bits.
enum class InstrClass : unsigned {
  None = 0,
  Call = 1,
  Load = 2,
  Store = 4,
  Branch = 8,
  Return = 16,
  LLVM_MARK_AS_BITMASK_ENUM(Return)
};

InstrClass classOf(const MachineInstr &MI);

/// The tagged instructions of a function, as they are when this is made.
class TagIndex {
  using Key = std::pair<StringRef, const MDNode *>;
  DenseMap<Key, SmallVector<MachineInstr *, 2>> Holders;

public:
  explicit TagIndex(MachineFunction &MF);

  /// The instructions with a tag of \p Kind, and with \p Node unless it is
  /// null, in layout order. Of a bundle, its members are listed.
  ArrayRef<MachineInstr *> find(StringRef Kind,
                                const MDNode *Node = nullptr) const &;

  /// A copy of that list, which a loop can use after a temporary index is gone.
  SmallVector<MachineInstr *, 2> find(StringRef Kind,
                                      const MDNode *Node = nullptr) const && {
    return SmallVector<MachineInstr *, 2>(find(Kind, Node));
  }

  /// Those of them that are of one of the \p Classes.
  SmallVector<MachineInstr *, 2> find(StringRef Kind, const MDNode *Node,
                                      InstrClass Classes) const;
};

} // namespace llvm

#endif // LLVM_CODEGEN_TAGINDEX_H
