//===- TagEmitters.cpp - What the hooks that write tags share -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagEmitters.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"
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

static bool padsForAlignment(const AsmPrinter &AP) {
  cl::Option *Flag = cl::getRegisteredOptions().lookup("x86-pad-for-align");
  return Flag && AP.OutContext.getTargetTriple().isX86() &&
         *static_cast<cl::opt<bool> *>(Flag);
}

void carry::refuseIfLabelsMovePadding(const AsmPrinter &AP, const Module &M,
                                      StringRef Remedy) {
  bool AlignsBranches = AP.OutStreamer->getAllowAutoPadding();
  if (AlignsBranches || padsForAlignment(AP))
    M.getContext().emitError(
        Twine("the labels of tags would change the code's padding with ") +
        (AlignsBranches ? "branch alignment (-x86-branches-within-32B-"
                          "boundaries or -x86-align-branch)"
                        : "-x86-pad-for-align") +
        ": leave that out, or " + Remedy);
}
