//===- NamedMetadataProbe.cpp - Look into bitcode -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// It is part of the BitReader library. The dev profile compiles the LTO
/// library at -O0, and its copies of the cursor's inline functions would slow
/// down every reader.
///
//===----------------------------------------------------------------------===//

#include "NamedMetadataProbe.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Passes a record of a metadata block, and says whether it is \p Name.
static Expected<bool> isName(BitstreamCursor &Stream, unsigned Abbreviation,
                             StringRef Name) {
  uint64_t Start = Stream.GetCurrentBitNo();
  Expected<unsigned> Code = Stream.skipRecord(Abbreviation);
  if (!Code)
    return Code.takeError();
  if (*Code != bitc::METADATA_NAME && *Code != bitc::METADATA_INDEX_OFFSET)
    return false;
  SmallVector<uint64_t, 32> Record;
  if (Error E = Stream.JumpToBit(Start))
    return std::move(E);
  if (Error E = Stream.readRecord(Abbreviation, Record).takeError())
    return std::move(E);
  // The nodes lie between this record and their index, and the names follow.
  if (*Code == bitc::METADATA_INDEX_OFFSET && Record.size() == 2) {
    uint64_t Index = Stream.GetCurrentBitNo() + Record[0] + (Record[1] << 32);
    if (!Stream.canSkipToPos(Index / 8))
      return true;
    if (Error E = Stream.JumpToBit(Index))
      return std::move(E);
  }
  return *Code == bitc::METADATA_NAME && equal(Record, Name.bytes());
}

static Expected<bool> findName(BitstreamCursor &Stream, StringRef Name) {
  bool InMetadata = false;
  while (!Stream.AtEndOfStream()) {
    Expected<BitstreamEntry> Entry = Stream.advance();
    if (!Entry)
      return Entry.takeError();
    switch (Entry->Kind) {
    case BitstreamEntry::Error:
      return true;
    case BitstreamEntry::EndBlock:
      if (!std::exchange(InMetadata, false))
        return false;
      break;
    case BitstreamEntry::SubBlock: {
      // A lazy reader stops here too.
      if (Entry->ID == bitc::FUNCTION_BLOCK_ID)
        return false;
      bool IsMetadata = Entry->ID == bitc::METADATA_BLOCK_ID;
      InMetadata |= IsMetadata;
      if (Error E = IsMetadata || Entry->ID == bitc::MODULE_BLOCK_ID
                        ? Stream.EnterSubBlock(Entry->ID)
                        : Stream.SkipBlock())
        return std::move(E);
      break;
    }
    case BitstreamEntry::Record:
      if (InMetadata) {
        Expected<bool> Found = isName(Stream, Entry->ID, Name);
        if (!Found || *Found)
          return Found;
      } else if (Error E = Stream.skipRecord(Entry->ID).takeError())
        return std::move(E);
    }
  }
  return false;
}

// Whatever is unusual is left for the real reader to accept or to report.
bool llvm::mayHaveNamedMetadata(const BitcodeModule &BM, StringRef Name) {
  BitstreamCursor Stream(BM.getBuffer());
  return expectedToOptional(findName(Stream, Name)).value_or(true);
}

Expected<std::unique_ptr<Module>> llvm::loadNamedMetadata(BitcodeModule BM,
                                                          LLVMContext &Ctx) {
  // An importing reader loads only the nodes that named metadata reaches.
  Expected<std::unique_ptr<Module>> M = BM.getLazyModule(
      Ctx, /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/true);
  if (Error E = M ? (*M)->materializeMetadata() : M.takeError())
    return createFileError(BM.getModuleIdentifier(), std::move(E));
  return M;
}
