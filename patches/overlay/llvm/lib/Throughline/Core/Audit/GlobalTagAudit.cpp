//===- GlobalTagAudit.cpp - Functions and globals -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalTagAudit.h"
#include "Core/Storage/GlobalTags.h"
#include "TagAudit.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

void GlobalTagAudit::checkpoint(Audit &TheAudit, Module &M, StringRef Pass) {
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  std::vector<Held> Now;
  for (GlobalObject &Global : M.global_objects()) {
    for (auto [Kind, Node] : tagsOfGlobal(Global, *Kinds))
      Now.push_back({&Global, ("@" + Global.getName()).str(), Kind, Node});
    for (const GlobalPart &Part : partsOfGlobal(Global, *Kinds))
      for (auto [Kind, Node] : Part.Tags)
        Now.push_back({&Global, ("@" + Part.Symbol).str(), Kind, Node});
  }

  using Tag = std::pair<unsigned, const MDNode *>;
  DenseSet<std::pair<const Value *, Tag>> Vanished;
  for (const Held &Old : Last)
    Vanished.insert({Old.Holder, {Old.Kind->ID, Old.Node}});
  DenseSet<Tag> Moved;
  // A node is made anew when a global that it names goes.
  DenseSet<std::pair<const Value *, unsigned>> Renamed;
  for (const Held &New : Now)
    if (!Vanished.erase({New.Holder, {New.Kind->ID, New.Node}})) {
      Moved.insert({New.Kind->ID, New.Node});
      Renamed.insert({New.Holder, New.Kind->ID});
    }

  for (const Held &Old : std::exchange(Last, std::move(Now))) {
    Tag Key(Old.Kind->ID, Old.Node);
    if (!Vanished.contains({Old.Holder, Key}) || Moved.contains(Key) ||
        Renamed.contains({Old.Holder, Key.first}))
      continue;
    auto *Holder = cast_or_null<GlobalObject>(Old.Holder);
    StringRef Reason = !Holder || Holder->isDeclaration()
                           ? "the function or global was removed"
                       : Old.Kind->IsClaim ? "dropped by the 'all' policy"
                                           : "";
    TheAudit.addGone({Old.Kind->Name, Old.Node}, Old.Name, Holder, M.getName(),
                     Pass, Reason);
  }
}

void GlobalTagAudit::conclude(Audit &TheAudit, Module &M) {
  checkpoint(TheAudit, M, "code outside any pass");
  for (const Held &Tag : Last)
    if (cast<GlobalObject>(Tag.Holder)->isDeclarationForLinker())
      TheAudit.addGone({Tag.Kind->Name, Tag.Node}, Tag.Name, Tag.Holder,
                       M.getName(), "code generation",
                       "only the module that defines it records its tags");
    else
      TheAudit.addArrived({Tag.Kind->Name, Tag.Node});
}
