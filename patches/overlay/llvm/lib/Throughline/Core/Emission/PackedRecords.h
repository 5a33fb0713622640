//===- PackedRecords.h - Records in few bytes -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_EMISSION_PACKEDRECORDS_H
#define LLVM_LIB_THROUGHLINE_CORE_EMISSION_PACKEDRECORDS_H

#include "TagValueTable.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/TagIndex.h"
#include "llvm/Support/Allocator.h"
#include <map>
#include <unordered_map>

namespace llvm::carry {

/// The packed records of one module, in streams that compress well.
class PackedRecords {
public:
  struct Head {
    InstrClass Class;
    bool HasGap;
    unsigned Size;
  };

  explicit PackedRecords(TagValueTable &Table) : Table(Table) {}

  /// Returns the list's number, counting from 1.
  unsigned beginList(size_t NumRecords);

  /// \p See gets the tags of a set that the list has not had.
  void add(Head H, TagSet Tags, function_ref<void(CarriedTag)> See);

  /// The module's whole table. A linker reads the values if they may be claims.
  std::string finish(StringRef Values, bool HasClaims);

private:
  struct Run {
    encoding::RunType Type;
    ArrayRef<CarriedTag> Tags, Pairs = {};
  };
  /// A number is written by its page's rank, which is known only in the end.
  /// Until then it is kept as a step too, which takes far less memory.
  class ItemList {
    NumberBuffer Steps;
    BitVector AreNumbers;
    uint64_t LastNumber = 0;

  public:
    void addNumber(uint64_t Number);
    void addStep(int64_t Step);
    template <typename VisitorT> void visit(VisitorT Visit) const;
  };

  using Key = ArrayRef<const void *>;
  struct KeyInfo : DenseMapInfo<Key> {
    static unsigned getHashValue(Key Words);
  };

  TagValueTable &Table;
  NumberBuffer Heads, Pairs;
  ItemList Members, NumbersOfWords;
  std::map<std::tuple<encoding::RunType, uint32_t, uint32_t>, unsigned> Forms;
  std::unordered_map<uint64_t, int64_t> LastPaired;
  uint32_t LastNode = 0;
  unsigned NumLists = 0, NumSets = 0;
  /// The sets of this list, by their kinds and nodes. Those of several tags are
  /// also known by address, which spares flattening them again.
  DenseMap<Key, unsigned, KeyInfo> EqualSets;
  DenseMap<const SetStorage *, unsigned> KnownSets;
  BumpPtrAllocator Keys;

  static Run takeRun(ArrayRef<CarriedTag> &Rest);
  /// False if an earlier set is the same, to which it then refers.
  bool isNew(TagSet Set, ArrayRef<CarriedTag> Tags);
  void addForm(const Run &R, bool IsFirst);
  void addRun(const Run &R);
  void addPairs(const Run &R);
  void addPartners(uint64_t Number, ArrayRef<uint64_t> Seconds);
};

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_EMISSION_PACKEDRECORDS_H
