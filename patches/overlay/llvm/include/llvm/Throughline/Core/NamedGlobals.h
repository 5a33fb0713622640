//===- NamedGlobals.h - Tags that name globals ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Metadata does not keep a global alive, and turns null when that is deleted.
/// So a tag holds the global itself for as long as that has its name, and from
/// then on the name: `!{!"llvm.carry.symbol", !"name"}`.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_NAMEDGLOBALS_H
#define LLVM_THROUGHLINE_CORE_NAMEDGLOBALS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/ValueMap.h"
#include "llvm/Throughline/Core/Hook.h"
#include <optional>

namespace llvm {

class Function;
class GlobalValue;
class MDNode;
class Metadata;
class Module;

namespace carry {

/// The name in `!{!"llvm.carry.symbol", !"name"}`, if \p MD is that.
std::optional<StringRef> symbolIn(const Metadata *MD);

/// Spans code that may delete, replace or rename globals.
class NameKeeper {
public:
  explicit NameKeeper(Module &M, Hook H = {});
  NameKeeper(const NameKeeper &) = delete;
  ~NameKeeper() { repair(); }

  /// \p Code, a function, may have new tags.
  template <typename Unit> void note(Unit &Code);

  /// Puts its name in the place of each global that no longer has it.
  void repair();

private:
  struct Mention {
    Metadata *Name;
    /// LLVM makes a node distinct when it loses a constant.
    bool WasUniqued;
  };

  /// Null if the hook is off.
  Module *M;
  DenseMap<std::pair<const MDNode *, unsigned>, Mention> Mentions;
};

/// Spans the move of functions to another module. Meanwhile their tags hold
/// names alone, so that they pull nothing in.
class MovedNames {
public:
  MovedNames(Module &From, Module &To, Hook H)
      : From(From), To(To), IsOn(bool(H)) {}

  /// \p Body is about to become that of \p Moved.
  void hide(Function &Body, Function &Moved);

  /// A name becomes a global again if that came along, or was there.
  void restore(const ValueMap<const Value *, WeakTrackingVH> &Linked);

private:
  Module &From, &To;
  const bool IsOn;
  std::optional<SmallVector<unsigned, 2>> KindIDs;
  SmallVector<WeakVH, 0> Functions;
  DenseMap<const Metadata *, WeakVH> Hidden;
};

} // namespace carry
} // namespace llvm

#endif // LLVM_THROUGHLINE_CORE_NAMEDGLOBALS_H
