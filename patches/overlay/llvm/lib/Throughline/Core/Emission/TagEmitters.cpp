//===- TagEmitters.cpp - What the hooks that write tags share -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagEmitters.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

TagSet carry::emittedTags(const MachineInstr &MI) {
  if (MI.isMetaInstruction())
    return {};
  TagSet Tags = MI.getTags();
  // A bundle's header has its members' tags, but not every bundle has one.
  if (!MI.isBundle())
    for (const MachineInstr *Member = &MI; Member->isBundledWithSucc();) {
      Member = Member->getNextNode();
      Tags = Tags.fusedWith(Member->getTags());
    }
  return Tags;
}

void carry::warn(const Module &M, const Twine &Message) {
  M.getContext().diagnose(DiagnosticInfoGeneric(Message, DS_Warning));
}

void carry::warnIfLabelsMovePadding(const Module &M, StringRef Remedy) {
  for (StringRef Flag :
       {"x86-pad-max-prefix-size", "x86-pad-for-align",
        "x86-align-branch-boundary", "x86-branches-within-32B-boundaries"})
    if (cl::Option *Option = cl::getRegisteredOptions().lookup(Flag);
        Option && Option->getNumOccurrences())
      return warn(M, "with -" + Flag +
                         ", the labels of tags can move the padding in the "
                         "code; to keep its bytes, " +
                         Remedy);
}
