//===- TagsC.cpp - The C API for tags -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CArguments.h"
#include "TagMetadata.h"
#include "llvm-c/Tags.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::carry::c;

#define SPELL(Number) #Number
#define API_STAMP(Number) "Throughline C API " SPELL(Number)

/// Lets a build script check the library against the header without linking.
LLVM_ATTRIBUTE_USED static const char APIStamp[] =
    API_STAMP(LLVM_TAGS_API_VERSION);

unsigned LLVMGetTagsAPIVersion() { return LLVM_TAGS_API_VERSION; }

LLVMErrorRef LLVMAddCarriedKind(LLVMModuleRef M, const char *Kind,
                                size_t KindLen, LLVMCarryPolicy Policy) {
  StringRef Name(Kind, KindLen);
  if (LLVMErrorRef Refusal = checkKind(Name))
    return Refusal;
  TagPolicies Policies = {bool(Policy & LLVMCarryPolicyAll),
                          bool(Policy & LLVMCarryPolicyInline),
                          bool(Policy & LLVMCarryPolicyValue),
                          bool(Policy & LLVMCarryPolicyNoMerge)};
  if (Error E = TagPolicies::parse(Policies.words()).takeError())
    return wrap(std::move(E));
  bool IsClaim = Policies.IsClaim;
  if (const KindInfo *Listed = KindTable::of(*unwrap(M))->find(Name);
      Listed && Listed->IsClaim != IsClaim)
    return refuse("the kind '" + Name + "' is already carried with " +
                  (IsClaim ? "the default policy" : "the policy 'all'"));
  addCarriedKind(*unwrap(M), Name, Policies);
  return LLVMErrorSuccess;
}

const char *LLVMGetCarriedKind(LLVMModuleRef M, size_t Index, size_t *KindLen,
                               LLVMCarryPolicy *Policy) {
  std::shared_ptr<const KindTable> Table = KindTable::of(*unwrap(M));
  if (Index >= Table->kinds().size())
    return nullptr;
  const CarriedKind &Kind = *Table->kinds()[Index];
  *KindLen = Kind.Name.size();
  if (Policy)
    *Policy = LLVMCarryPolicy(Kind.bits());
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
  if (CarriedKind(Name, ID).isBuiltIn())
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
