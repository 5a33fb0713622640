//===- RustSites.cpp - Where Rust source has tags -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RustSites.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::carry;

namespace llvm::carry {

static bool fromJSON(const json::Value &V, SourceRange &Range, json::Path P) {
  json::ObjectMapper Fields(V, P);
  return Fields && Fields.map("file", Range.File) &&
         Fields.map("line", Range.Line) && Fields.map("column", Range.Column) &&
         Fields.map("end_line", Range.EndLine) &&
         Fields.map("end_column", Range.EndColumn);
}

static bool fromJSON(const json::Value &V, RustSite &Site, json::Path P) {
  json::ObjectMapper Fields(V, P);
  std::string Subject;
  if (!Fields || !Fields.map("subject", Subject) ||
      !Fields.map("place", Site.Place) || !Fields.map("tag", Site.Tag) ||
      !Fields.map("ranges", Site.Ranges) || !Fields.map("inner", Site.Inner) ||
      !Fields.map("name", Site.FunctionName) ||
      !Fields.map("is_optimized", Site.IsOptimized))
    return false;
  Site.Subject = Subject == "loop"       ? RustSite::Loop
                 : Subject == "function" ? RustSite::Function
                                         : RustSite::Code;
  return true;
}

} // namespace llvm::carry

static uint64_t point(uint64_t Line, uint64_t Column) {
  return Line << 32 | Column;
}

/// Empty for a location that does not tell the column.
static StringRef fileOf(const DILocation &At) {
  DIFile *File = At.getColumn() ? At.getFile() : nullptr;
  return File && File->getChecksum() ? File->getChecksum()->Value : "";
}

bool SourceRange::contains(const DILocation &At) const {
  uint64_t Point = point(At.getLine(), At.getColumn());
  return point(Line, Column) <= Point && Point < point(EndLine, EndColumn) &&
         fileOf(At) == File;
}

Expected<std::unique_ptr<RustSites>> RustSites::read(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  auto Parsed = json::parse<std::vector<RustSite>>((*File)->getBuffer());
  if (!Parsed)
    return createFileError(Path, Parsed.takeError());

  auto All = std::make_unique<RustSites>();
  All->Sites = std::move(*Parsed);
  for (const RustSite &Site : All->Sites)
    for (const SourceRange &Range : Site.Ranges)
      if (uint64_t First = point(Range.Line, Range.Column),
          End = point(Range.EndLine, Range.EndColumn);
          First < End)
        All->ByFile.try_emplace(Range.File, All->Memory)
            .first->second.insert(First, End - 1, &Site);
  for (auto &Entry : All->ByFile)
    Entry.second.create();
  return All;
}

SmallVector<const RustSite *, 2> RustSites::around(const DILocation &At) const {
  auto File = ByFile.find(fileOf(At));
  if (File == ByFile.end())
    return {};
  SmallVector<const RustSite *, 2> Found;
  for (const auto *Range :
       File->second.getContaining(point(At.getLine(), At.getColumn())))
    Found.push_back(Range->value());
  sort(Found);
  Found.erase(unique(Found), Found.end());
  return Found;
}
