//===- ValueSources.cpp - Which IR makes a value --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ValueSources.h"
#include "Core/Storage/TagMetadata.h"
#include "MachineReasons.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::carry;

TagSet ValueSources::add(const Instruction &I, TagSet Set) {
  auto AddNew = [&] {
    size_t Before = Sources.size();
    SetParts Parts = partsOf(Set);
    for (Bag Own : {Parts.Work, Parts.Access})
      Known.visit(Own,
                  [&](const Attachment &A) { Sources.try_emplace(&A, &I); });
    return Sources.size() != Before;
  };
  if (!partsOf(Set).Reason && !AddNew()) {
    Set = withHiddenTag(I.getContext(), Set, roleOf(I));
    AddNew();
  }
  return Tags[&I] = Set;
}

ValueSources::Values ValueSources::resultsOf(const MachineInstr &MI) const {
  SetParts Parts = partsOf(MI.getTags());
  SmallSetVector<const Instruction *, 4> All;
  auto Add = [&](const Attachment &A) {
    if (const Instruction *I = Sources.lookup(&A))
      All.insert(I);
  };
  AttachmentWalk().visit(Parts.Work, Add);
  AttachmentWalk().visit(Parts.Access, Add);

  SmallPtrSet<const Value *, 8> Consumed;
  for (const Instruction *I : All)
    // A phi hands its input on, and a compare shares its code with its branch.
    if (!isa<PHINode, CastInst, FreezeInst>(I) && !I->isTerminator())
      for (const Value *Operand : I->operand_values())
        for (auto *Input = dyn_cast<Instruction>(Operand);
             Input && All.contains(Input) && Consumed.insert(Input).second &&
             isa<CastInst, FreezeInst>(Input);)
          Input = dyn_cast<Instruction>(Input->getOperand(0));

  // The other pieces of a call make its arguments, unless it became arithmetic.
  bool MakesArguments = Parts.Access && !MI.isCall() && !MI.isInlineAsm();
  Values Results;
  for (const Instruction *I : All)
    if (!I->getType()->isVoidTy() && !Consumed.contains(I) &&
        !(MakesArguments && isRealCall(I)))
      Results.push_back(I);
  return Results;
}
