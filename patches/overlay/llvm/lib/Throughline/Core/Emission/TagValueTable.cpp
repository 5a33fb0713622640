//===- TagValueTable.cpp - The strings and nodes of a module --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagValueTable.h"
#include "Core/Storage/TagMetadata.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/Mangler.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Throughline/Core/NamedGlobals.h"

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::carry::encoding;

struct TagValueTable::Operand {
  OperandType Type;
  uint64_t Number = 0;
  const MDNode *Child = nullptr;
};

TagValueTable::TagValueTable(const AsmPrinter &AP, const Module &M)
    : AP(AP), Ctx(M.getContext()), Slots(&M) {
  Bytes.push_back(LatestVersion);
  Bytes.append(PaddedNumberSize, 0);

  // A linker voids a claim by making this its kind.
  add("");
  // The kinds come first, so that their offsets are short, and the claims'
  // before the others, so that an offset tells which it is.
  auto Kinds = getCarriedKinds(M);
  size_t ClaimBytes = 0;
  for (const CarriedKind &Kind : Kinds)
    if (Kind.IsClaim)
      ClaimBytes += getULEB128Size(Kind.Name.size()) + Kind.Name.size() + 1;
  Bytes.addUnsigned(ClaimBytes);
  for (bool Claims : {true, false})
    for (const CarriedKind &Kind : Kinds)
      if (Kind.IsClaim == Claims)
        add(Kind.Name);
}

StringRef TagValueTable::finish() {
  fill(1, Bytes.size());
  return Bytes;
}

void TagValueTable::fill(size_t Place, uint32_t Number) {
  encodeULEB128(Number, reinterpret_cast<uint8_t *>(&Bytes[Place]),
                PaddedNumberSize);
}

uint32_t TagValueTable::add(StringRef Text) {
  return add(*MDString::get(Ctx, Text));
}

uint32_t TagValueTable::add(const MDString &String) {
  auto [It, IsNew] = Strings.try_emplace(&String, Bytes.size());
  if (IsNew) {
    StringRef Text = String.getString();
    Bytes.addUnsigned(Text.size());
    Bytes.append(Text);
    Bytes.push_back(0);
  }
  return It->second;
}

uint32_t TagValueTable::addEntry(StringRef Entry) {
  Bytes.append(Entry);
  return Bytes.size() - Entry.size();
}

uint32_t TagValueTable::addKind(StringRef Kind) {
  if (std::exchange(LastKind, Kind.data()) != Kind.data())
    LastKindOffset = add(Kind);
  return LastKindOffset;
}

TagValueTable::Operand TagValueTable::encodeAsText(const Metadata &MD) {
  if (auto *Node = dyn_cast<MDNode>(&MD))
    return {TextOperand, add(describeNode(*Node, Slots))};
  std::string Text;
  raw_string_ostream OS(Text);
  MD.print(OS, Slots);
  return {TextOperand, add(Text)};
}

TagValueTable::Operand TagValueTable::encode(const Metadata *MD) {
  if (!MD)
    return {NullOperand};
  if (auto *String = dyn_cast<MDString>(MD))
    return {StringOperand, add(*String)};
  if (std::optional<StringRef> Name = symbolIn(MD)) {
    SmallString<64> Symbol;
    Mangler::getNameWithPrefix(Symbol, *Name, AP.getDataLayout());
    return {SymbolOperand, add(Symbol)};
  }
  if (auto *Tuple = dyn_cast<MDTuple>(MD))
    return {NodeOperand, 0, Tuple};
  auto *Wrapped = dyn_cast<ConstantAsMetadata>(MD);
  const Constant *C = Wrapped ? Wrapped->getValue() : nullptr;
  if (auto *Global = dyn_cast_or_null<GlobalValue>(C))
    return {SymbolOperand, add(AP.getSymbol(Global)->getName())};
  if (auto *Integer = dyn_cast_or_null<ConstantInt>(C)) {
    const APInt &Value = Integer->getValue();
    if (Value.getBitWidth() == 1)
      return {IntegerOperand, Value.getZExtValue()};
    if (Value.isSignedIntN(64))
      return {IntegerOperand, uint64_t(Value.getSExtValue())};
    return {DecimalOperand, add(toString(Value, 10, /*Signed=*/true))};
  }
  if (auto *Real = dyn_cast_or_null<ConstantFP>(C);
      Real && Real->getValue().isFinite() &&
      (Real->getType()->isFloatTy() || Real->getType()->isDoubleTy()))
    return {RealOperand,
            bit_cast<uint64_t>(Real->getValue().convertToDouble())};
  return encodeAsText(*MD);
}

uint32_t TagValueTable::write(const MDNode &Node) {
  auto [Entry, IsNew] = Nodes.try_emplace(&Node);
  if (!IsNew)
    return Entry->second;
  // A debug-info node is not its operands, and they would pull in all the rest.
  SmallVector<Operand, 4> Operands;
  if (!isa<MDTuple>(Node))
    Operands.push_back(encodeAsText(Node));
  else
    for (const MDOperand &MD : Node.operands())
      Operands.push_back(encode(MD));

  uint32_t Offset = Entry->second = Bytes.size();
  Bytes.addUnsigned(Operands.size());
  for (const Operand &O : Operands) {
    Bytes.push_back(O.Type);
    if (O.Child)
      Pending.push_back({Bytes.size(), O.Child});
    if (O.Type == IntegerOperand)
      Bytes.addSigned(O.Number);
    else if (O.Type != NullOperand)
      Bytes.addUnsigned(O.Number, O.Child ? PaddedNumberSize : 0);
  }
  return Offset;
}

uint32_t TagValueTable::add(const MDNode &Node) {
  uint32_t Offset = write(Node);
  while (!Pending.empty()) {
    auto [Place, Child] = Pending.pop_back_val();
    fill(Place, write(*Child));
  }
  return Offset;
}
