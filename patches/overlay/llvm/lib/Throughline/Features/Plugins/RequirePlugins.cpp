//===- RequirePlugins.cpp - A link has the plugins of its inputs ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Features/WholePrograms/NamedMetadataProbe.h"
#include "PluginList.h"
#include "llvm/IR/Module.h"
#include "llvm/Throughline/Features/Plugins/Hooks.h"

using namespace llvm;

static StringRef textAt(const MDNode &Entry, unsigned Index) {
  auto *Text = Index < Entry.getNumOperands()
                   ? dyn_cast_or_null<MDString>(Entry.getOperand(Index))
                   : nullptr;
  return Text ? Text->getString() : "";
}

Error llvm::requireListedPlugins(ArrayRef<BitcodeModule> Modules) {
  for (BitcodeModule BM : Modules) {
    if (!mayHaveNamedMetadata(BM, PluginListName))
      continue;
    LLVMContext Ctx;
    Expected<std::unique_ptr<Module>> M = loadNamedMetadata(BM, Ctx);
    if (!M)
      return M.takeError();
    for (MDNode *Entry :
         (*M)->getOrInsertNamedMetadata(PluginListName)->operands()) {
      StringRef Name = textAt(*Entry, 0);
      if (none_of(getMachinePlugins(), [&](const MachinePlugin &Loaded) {
            return Loaded.FileName == Name || Loaded.Hash == textAt(*Entry, 1);
          }))
        return createStringError(
            BM.getModuleIdentifier() + " was compiled with the plugin '" +
            Name +
            "', whose machine passes would not run: give the link "
            "-fpass-plugin=PATH as well, or ld.lld --load-pass-plugin=PATH");
    }
  }
  return Error::success();
}
