//===- NoteChunks.cpp - The features that add to the section --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StableIDs/IDRangeNotes.h"

using namespace llvm;
using namespace llvm::carry;

SmallVector<std::unique_ptr<ChunkNotes>, 1> carry::noteChunks(const Module &M) {
  SmallVector<std::unique_ptr<ChunkNotes>, 1> Notes;
  Notes.push_back(std::make_unique<IDRangeNotes>(M));
  return Notes;
}
