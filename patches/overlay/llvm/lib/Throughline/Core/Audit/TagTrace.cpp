//===- TagTrace.cpp - What -carry-trace shows -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagTrace.h"
#include "Core/Storage/TagMetadata.h"
#include "TagAudit.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::carry;

static cl::list<std::string> Words(
    "carry-trace", cl::value_desc("text"),
    cl::desc("Show, pass by pass, where each tag goes that has this text in "
             "its kind, its node, its instruction or its function's name; if "
             "repeated, all must match"));

bool TagTrace::isOn() { return !Words.empty(); }

void TagTrace::consider(const Origin &O) {
  if (!isOn())
    return;
  ModuleSlotTracker MST(nullptr);
  StringRef Instruction = StringRef(O.Instruction).split(", !").first;
  std::string Title =
      formatv("{0} {1} of '{2}' in {3}", O.Tag.Kind,
              describeNode(*O.Tag.Node, MST), Instruction, O.FunctionName);
  if (all_of(Words, [&](StringRef W) { return StringRef(Title).contains(W); }))
    Titles[O.ID] = std::move(Title);
}

static std::string describeChange(ArrayRef<TagTrace::Holder> Before,
                                  ArrayRef<TagTrace::Holder> After) {
  std::string Text;
  auto AddOthers = [&](char Sign, auto These, auto Those) {
    DenseSet<decltype(TagTrace::Holder::Identity)> Known;
    for (const TagTrace::Holder &H : Those)
      Known.insert(H.Identity);
    for (const TagTrace::Holder &H : These)
      if (!Known.contains(H.Identity))
        Text += formatv("  {0} {1}\n", Sign, StringRef(H.Text).trim());
  };
  AddOthers('-', Before, After);
  AddOthers('+', After, Before);
  return Text;
}

void TagTrace::update(StringRef Function, StringRef Pass, Holders Now) {
  Holders &Last = ByFunction[Function.str()];
  for (unsigned ID : make_first_range(Last))
    Now.try_emplace(ID);
  for (const auto &[ID, After] : Now)
    if (std::string Change = describeChange(Last[ID], After); !Change.empty())
      errs() << formatv("carry-trace: {0}\n after {1}, in {2}:\n{3}",
                        Titles[ID], Pass, Function, Change)
                    .str();
  Last = std::move(Now);
}
