//===- TagsC.cpp - The C API for tags -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm-c/Tags.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/LoopTagMetadata.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TagMetadata.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;

#define SPELL(Number) #Number
#define API_STAMP(Number) "Throughline C API " SPELL(Number)

/// Lets a build script check the library against the header without linking.
LLVM_ATTRIBUTE_USED static const char APIStamp[] =
    API_STAMP(LLVM_TAGS_API_VERSION);

using Members = SmallSetVector<MDNode *, 4>;

static LLVMErrorRef refuse(const Twine &Reason) {
  return wrap(createStringError(inconvertibleErrorCode(), Reason));
}

static LLVMErrorRef checkKind(StringRef Kind) {
  return Kind.empty() ? refuse("a kind needs a name") : LLVMErrorSuccess;
}

static LLVMErrorRef checkTag(StringRef Kind, const Metadata *Value) {
  if (!isa_and_present<MDNode, MDString, ConstantAsMetadata>(Value))
    return refuse("a tag must be a metadata node, a string or a constant");
  return checkKind(Kind);
}

static MDNode *asNode(LLVMContext &Ctx, Metadata *Value) {
  auto *Node = dyn_cast<MDNode>(Value);
  return Node ? Node : MDNode::get(Ctx, Value);
}

static Instruction *asInstruction(LLVMValueRef Value) {
  return dyn_cast_if_present<Instruction>(unwrap(Value));
}

static void addMembers(Members &All, MDNode *Node) {
  if (Node)
    forEachMember(Node, [&](MDNode *Member, MDNode *) { All.insert(Member); });
}

static size_t copyOut(const Members &All, LLVMMetadataRef *Nodes,
                      size_t Capacity) {
  for (MDNode *Member : All.getArrayRef().take_front(Capacity))
    *Nodes++ = wrap(Member);
  return All.size();
}

/// The operands of a loop ID, less its reference to itself.
static ArrayRef<MDOperand> loopProperties(const Instruction &Latch) {
  MDNode *ID = Latch.getMetadata(LLVMContext::MD_loop);
  if (!ID || ID->getNumOperands() == 0)
    return {};
  return ID->operands().drop_front();
}

static Members loopTags(const Instruction &Latch, StringRef Kind) {
  Members All;
  for (const MDOperand &Property : loopProperties(Latch))
    if (auto Tag = parseLoopTag(Property); Tag && Tag->Kind == Kind)
      addMembers(All, Tag->Node);
  return All;
}

unsigned LLVMGetTagsAPIVersion() { return LLVM_TAGS_API_VERSION; }

LLVMErrorRef LLVMAddCarriedKind(LLVMModuleRef M, const char *Kind,
                                size_t KindLen, LLVMCarryPolicy Policy) {
  StringRef Name(Kind, KindLen);
  if (LLVMErrorRef Refusal = checkKind(Name))
    return Refusal;
  bool IsClaim = Policy == LLVMCarryPolicyAll;
  for (const CarriedKind &Listed : getCarriedKinds(*unwrap(M)))
    if (Listed.Name == Name && Listed.IsClaim != IsClaim)
      return refuse("the kind '" + Name + "' is already carried with " +
                    (IsClaim ? "the default policy" : "the policy 'all'"));
  addCarriedKind(*unwrap(M), Name, IsClaim);
  return LLVMErrorSuccess;
}

const char *LLVMGetCarriedKind(LLVMModuleRef M, size_t Index, size_t *KindLen,
                               LLVMCarryPolicy *Policy) {
  CarriedKinds Kinds = getCarriedKinds(*unwrap(M));
  if (Index >= Kinds.size())
    return nullptr;
  const CarriedKind &Kind = Kinds[Index];
  *KindLen = Kind.Name.size();
  if (Policy)
    *Policy = Kind.IsClaim ? LLVMCarryPolicyAll : LLVMCarryPolicyDefault;
  return Kind.Name.data();
}

LLVMErrorRef LLVMAddTag(LLVMValueRef Inst, const char *Kind, size_t KindLen,
                        LLVMMetadataRef Node) {
  StringRef Name(Kind, KindLen);
  if (LLVMErrorRef Refusal = checkTag(Name, unwrap(Node)))
    return Refusal;
  Instruction *I = asInstruction(Inst);
  if (!I)
    return refuse("only an instruction can have a tag; a builder folds an "
                  "operation on constants into a constant");
  LLVMContext &Ctx = I->getContext();
  unsigned ID = Ctx.getMDKindID(Name);
  if (CarriedKind{Name, ID, /*IsClaim=*/false}.isBuiltIn())
    return refuse("'" + Name +
                  "' is one of LLVM's own kinds: use LLVMSetMetadata");
  Members All;
  addMembers(All, I->getMetadata(ID));
  addMembers(All, asNode(Ctx, unwrap(Node)));
  I->setMetadata(ID, nodeForMembers(Ctx, All.getArrayRef()));
  return LLVMErrorSuccess;
}

size_t LLVMGetTags(LLVMValueRef Inst, const char *Kind, size_t KindLen,
                   LLVMMetadataRef *Nodes, size_t Capacity) {
  Members All;
  if (Instruction *I = asInstruction(Inst))
    addMembers(All, I->getMetadata(StringRef(Kind, KindLen)));
  return copyOut(All, Nodes, Capacity);
}

void LLVMDropTags(LLVMValueRef Inst, const char *Kind, size_t KindLen) {
  if (Instruction *I = asInstruction(Inst))
    I->setMetadata(StringRef(Kind, KindLen), nullptr);
}

LLVMErrorRef LLVMAddLoopTag(LLVMValueRef *Latches, size_t NumLatches,
                            const char *Kind, size_t KindLen,
                            LLVMMetadataRef Node) {
  StringRef Name(Kind, KindLen);
  if (LLVMErrorRef Refusal = checkTag(Name, unwrap(Node)))
    return Refusal;
  auto Jumps = map_to_vector(ArrayRef(Latches, NumLatches), asInstruction);
  if (Jumps.empty() || !all_of(Jumps, [](Instruction *I) {
        return I && I->isTerminator() && I->getNumSuccessors() != 0;
      }))
    return refuse("a loop is given by the terminators that jump back to its "
                  "header");
  if (!all_equal(map_range(Jumps, [](Instruction *I) {
        return I->getMetadata(LLVMContext::MD_loop);
      })))
    return refuse("the latches of one loop must have the same !llvm.loop");

  Instruction &First = *Jumps.front();
  LLVMContext &Ctx = First.getContext();
  Members All = loopTags(First, Name);
  size_t NumOld = All.size();
  addMembers(All, asNode(Ctx, unwrap(Node)));
  if (All.size() == NumOld)
    return LLVMErrorSuccess;

  // A new ID, since a copy of the loop may share the old one.
  SmallVector<Metadata *, 8> Operands;
  append_range(Operands, loopProperties(First));
  for (MDNode *Member : drop_begin(All, NumOld))
    Operands.push_back(MDNode::get(Ctx, {MDString::get(Ctx, LoopTagProperty),
                                         MDString::get(Ctx, Name), Member}));
  MDNode *ID = makeLoopID(Ctx, Operands);
  for (Instruction *Jump : Jumps)
    Jump->setMetadata(LLVMContext::MD_loop, ID);
  return LLVMErrorSuccess;
}

size_t LLVMGetLoopTags(LLVMValueRef Latch, const char *Kind, size_t KindLen,
                       LLVMMetadataRef *Nodes, size_t Capacity) {
  Instruction *I = asInstruction(Latch);
  return I ? copyOut(loopTags(*I, StringRef(Kind, KindLen)), Nodes, Capacity)
           : 0;
}
