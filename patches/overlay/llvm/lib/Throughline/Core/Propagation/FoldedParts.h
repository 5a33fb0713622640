//===- FoldedParts.h - What a rewrite fused ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The one rule for fusion in IR, DAG and MIR. When new code replaces an old
/// instruction and reads values from further up, the instructions in between
/// were folded into it. Those on no path to a value that it reads are just
/// deleted code.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_FOLDEDPARTS_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_FOLDEDPARTS_H

#include "Core/Storage/Sets.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallBitVector.h"

namespace llvm::carry {

enum MemoryUse : unsigned { NoMemory = 0, Loads = 1, Stores = 2 };

/// \p Graph describes one representation:
///   Node                 an instruction or a leaf
///   inputsOf(N)          the nodes whose values N reads
///   identityOf(N)        equal for nodes that stand for the same value
///   isLiteral(N)         a constant that says nothing about data flow
///   isFixed(N)           a leaf that can be folded into an instruction
///   isOpaque(N)          never folded: a phi, a call, an argument
///   isShared(N)          has several users
///   memoryUseOf(N), tagsOf(N)
///   absorbed(N), gaveUpAt(N)   notices for the audit
///   objection()          the set of an access that makes no claim
template <typename Graph> class FoldedParts {
public:
  using Node = typename Graph::Node;

  struct Result {
    Node *N;
    unsigned Memory;
    /// A bit for each old value that it depends on.
    SmallBitVector Reads = {};
    TagSet Parts = {};
    /// It takes over an old access other than the replaced instruction.
    bool IsOtherAccess = false;
  };

  /// With \p FoldsFixed, code that reads only fixed leaves counts as folded.
  FoldedParts(Graph &G, bool FoldsFixed) : G(G), FoldsFixed(FoldsFixed) {}

  /// Adds a new instruction, after those new ones that it reads.
  void addResult(Node *N, unsigned Memory, ArrayRef<Node *> Inputs) {
    Result R{N, Memory};
    for (Node *Input : Inputs)
      if (!G.isLiteral(Input))
        R.Reads |= bitsOf(Input);
    Known[G.identityOf(N)] = {R.Reads, false};
    Results.push_back(R);
  }

  /// Lets a path to \p Base count as one to \p Address, an offset from it.
  void addBase(Node *Base, Node *Address) {
    SmallBitVector Bits = bitsOf(Address);
    Bases[G.identityOf(Base)] |= Bits;
  }

  /// Lets a path to \p N count as one to what every result reads.
  void addCommonInput(Node *N) {
    Known[G.identityOf(N)] = {SmallBitVector(NumBits, true), false};
  }

  bool isKnown(Node *N) const { return Known.contains(G.identityOf(N)); }

  /// Looks for parts from an input of the replaced instruction upwards.
  void search(Node *OldInput) {
    visit(OldInput, MostSharedSteps);
    // An access may then stand for one that was not found.
    if (HasGivenUp || HasStoppedShort)
      for (Result &R : Results)
        if (HasGivenUp ? R.Memory : R.IsOtherAccess)
          R.Parts = R.Parts.fusedWith(G.objection());
  }

  ArrayRef<Result> results() const { return Results; }

private:
  /// The limits keep a rewrite's cost constant.
  static constexpr unsigned MostNodes = 1024;
  static constexpr unsigned MostSharedSteps = 5;

  struct Reach {
    SmallBitVector Reads;
    bool IsFixed = false;
  };

  Graph &G;
  bool FoldsFixed;
  unsigned NumBits = 0;
  unsigned NumVisited = 0;
  bool HasGivenUp = false;
  bool HasStoppedShort = false;
  SmallVector<Result, 4> Results;
  SmallDenseMap<const void *, Reach, 16> Known;
  SmallDenseMap<const void *, SmallBitVector, 2> Bases;

  const SmallBitVector &bitsOf(Node *N) {
    auto [It, IsNew] = Known.try_emplace(G.identityOf(N));
    SmallBitVector &Bits = It->second.Reads;
    if (IsNew && NumBits == MostNodes) {
      HasGivenUp = true;
    } else if (IsNew) {
      Bits.resize(++NumBits);
      Bits.set(NumBits - 1);
    }
    return Bits;
  }

  Reach visit(Node *N, unsigned SharedSteps) {
    if (G.isLiteral(N))
      return {{}, true};
    const void *Identity = G.identityOf(N);
    if (auto It = Known.find(Identity); It != Known.end())
      return It->second;
    if (auto It = Bases.find(Identity); It != Bases.end() && It->second.any())
      return {It->second, false};
    if (G.isFixed(N))
      return {{}, true};
    unsigned Memory = G.memoryUseOf(N);
    auto CanTake = [&](const Result &R) { return R.Memory & Memory; };
    if (G.isOpaque(N) || (Memory && none_of(Results, CanTake)))
      return {{}, false};
    if (G.isShared(N) && SharedSteps-- == 0) {
      HasStoppedShort = true;
      return {{}, false};
    }
    if (NumBits == MostNodes || ++NumVisited > MostNodes) {
      HasGivenUp = true;
      G.gaveUpAt(N);
      return {{}, false};
    }

    Known[Identity] = {{}, false};
    Reach Total = {{}, true};
    for (Node *Input : G.inputsOf(N)) {
      Reach Next = visit(Input, SharedSteps);
      if (!Next.Reads.empty())
        Total.Reads |= Next.Reads;
      Total.IsFixed &= Next.IsFixed;
    }
    Known[Identity] = Total;

    bool GoesAnywhere = Total.IsFixed && FoldsFixed;
    if (Total.Reads.none() && !GoesAnywhere)
      return Total;
    TagSet Tags = Memory ? G.tagsOf(N) : workOf(G.tagsOf(N));
    for (Result &R : Results)
      if ((GoesAnywhere || R.Reads.anyCommon(Total.Reads)) &&
          (!Memory || CanTake(R))) {
        R.Parts = R.Parts.fusedWith(Tags);
        R.IsOtherAccess |= Memory != NoMemory;
        G.absorbed(N);
      }
    return Total;
  }
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_FOLDEDPARTS_H
