//===- GlobalMarkers.cpp - Tags of functions and globals ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalMarkers.h"
#include "Core/Storage/SetNodes.h"
#include "Markers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Features/SourceMarkers/WriteTags.h"

using namespace llvm;
using namespace llvm::carry;

namespace {
enum EntryField { SubjectField, TextField, FileField, LineField };
} // namespace

/// False if \p Entry is some other annotation.
static bool lowerEntry(Module &M, Constant &Entry) {
  StringRef Text;
  if (Entry.getNumOperands() <= LineField ||
      !getConstantStringInfo(Entry.getOperand(TextField), Text))
    return false;
  auto [Name, Arguments] = Text.split(' ');
  if (Name != marker::Global)
    return false;

  Expected<CarriedTag> Tag = carrySourceTag(M, Arguments);
  auto *Subject = dyn_cast<GlobalObject>(
      Entry.getOperand(SubjectField)->stripPointerCastsAndAliases());
  if (!Tag)
    diagnoseAt(*Entry.getOperand(FileField), *Entry.getOperand(LineField),
               DS_Error, toString(Tag.takeError()));
  // A prototype may have the tag for the sake of the definition.
  else if (Subject && !Subject->isDeclaration())
    Subject->setMetadata(
        Tag->Kind, uniteNodes(Subject->getMetadata(Tag->Kind), Tag->Node));
  return true;
}

bool carry::lowerGlobalMarkers(Module &M) {
  GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  auto *Entries = List && List->hasInitializer()
                      ? dyn_cast<ConstantArray>(List->getInitializer())
                      : nullptr;
  if (!Entries)
    return false;
  SmallVector<Constant *> Others;
  SmallSetVector<GlobalValue *, 8> Mentioned;
  for (Value *Operand : Entries->operand_values()) {
    auto *Entry = cast<Constant>(Operand);
    if (!lowerEntry(M, *Entry)) {
      Others.push_back(Entry);
      continue;
    }
    for (Value *Field : Entry->operand_values())
      if (auto *Global = dyn_cast<GlobalValue>(Field->stripPointerCasts()))
        Mentioned.insert(Global);
  }
  if (Mentioned.empty())
    return false;

  if (Others.empty())
    List->eraseFromParent();
  else
    List->replaceInitializer(ConstantArray::get(
        ArrayType::get(Others.front()->getType(), Others.size()), Others));
  for (GlobalValue *Global : Mentioned) {
    // Else its address would seem to be taken.
    Global->removeDeadConstantUsers();
    if (Global->use_empty() && Global->getSection() == "llvm.metadata")
      Global->eraseFromParent();
  }
  return true;
}
