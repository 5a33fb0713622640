//===- TagComments.cpp - Tags as comments in assembly ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Storage/TagMetadata.h"
#include "TagEmitters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::carry;

static cl::opt<bool>
    ShowsTags("carry-comments",
              cl::desc("Show carried tags as comments in assembly"));

namespace {

class TagComments : public AsmPrinterHook {
  AsmPrinter &AP;
  ModuleSlotTracker Slots;

public:
  TagComments(AsmPrinter &AP, const Module &M) : AP(AP), Slots(&M) {}

  // IR's escapes leave no line break in a comment.
  void beginInstruction(const MachineInstr &MI) override {
    for (const CarriedTag &Tag : emittedTags(MI).tags()) {
      std::string Text = "tag \"";
      raw_string_ostream OS(Text);
      printEscapedString(Tag.Kind, OS);
      OS << "\" " << describeNode(*Tag.Node, Slots);
      if (AP.isVerbose())
        AP.OutStreamer->AddComment(Text);
      else
        AP.OutStreamer->emitRawComment(" " + Text);
    }
  }
};

} // namespace

std::unique_ptr<AsmPrinterHook> carry::createTagComments(AsmPrinter &AP,
                                                         const Module &M) {
  return ShowsTags ? std::make_unique<TagComments>(AP, M) : nullptr;
}
