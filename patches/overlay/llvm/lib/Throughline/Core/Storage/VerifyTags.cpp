//===- VerifyTags.cpp - What the verifier asks of tags --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/VerifyTags.h"
#include "OtherTags.h"
#include "TagMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;

bool carry::holdsTags(const Module &M, const MDNode &Node, StringRef &Fault) {
  StringRef Found;
  if (!isSet(Node) && !holdsOtherTags(Node, Found))
    return false;
  if (isSet(Node) && any_of(drop_begin(Node.operands()), [](Metadata *Member) {
        return !isa_and_nonnull<MDNode>(Member);
      }))
    Found = "each member of an llvm.carry.set must be a metadata node";
  if (!M.getNamedMetadata(KindTable::ListName))
    return false;
  Fault = Found;
  return true;
}
