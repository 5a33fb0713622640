//===- JITTags.cpp - The tags of code that ORC compiled -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/ExecutionEngine/Orc/JITTags.h"
#include "LinkedChunks.h"
#include "llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h"
#include <map>
#include <shared_mutex>

using namespace llvm;
using namespace llvm::carry;
using namespace llvm::orc;

namespace {

/// An object's chunks wait for its link to succeed, and then belong to the key
/// of its resource tracker.
class TagRecorder final : public JITTags, public ObjectLinkingLayer::Plugin {
public:
  explicit TagRecorder(const Triple &Target)
      : IsArm(Target.isARM() || Target.isThumb()) {}

  TagList at(ExecutorAddr Address, LLVMTagScope Scope) const override;
  TagList ofCall(ExecutorAddr ReturnAddress) const override;
  TagList find(StringRef Kind, ArrayRef<TagOperand> Operands,
               LLVMTagScope Scope) const override;

  void modifyPassConfig(MaterializationResponsibility &MR, jitlink::LinkGraph &,
                        jitlink::PassConfiguration &Config) override;
  Error notifyEmitted(MaterializationResponsibility &MR) override;
  Error notifyFailed(MaterializationResponsibility &MR) override {
    takeWaiting(MR);
    return Error::success();
  }
  Error notifyRemovingResources(JITDylib &, ResourceKey Key) override;
  void notifyTransferringResources(JITDylib &, ResourceKey To,
                                   ResourceKey From) override;

private:
  using SharedChunk = std::shared_ptr<const LinkedChunk>;

  const bool IsArm;
  /// Nothing under it takes the session's lock, which may be held outside it.
  mutable std::shared_mutex Mutex;
  std::map<MaterializationResponsibility *, std::vector<LinkedChunk>> Waiting;
  std::map<uint64_t, SharedChunk> ByAddress;
  std::map<ResourceKey, std::vector<SharedChunk>> ByKey;

  std::vector<LinkedChunk> takeWaiting(MaterializationResponsibility &MR);
  SharedChunk chunkBefore(uint64_t Address) const;
};

} // namespace

using TagVisitor = function_ref<void(const LLVMTag &)>;

static void forEachTag(const UnpackedTable &Table, const TaggedSpan &Span,
                       TagVisitor Visit) {
  LLVMTag Tag = {};
  Tag.Start = Span.Start;
  Tag.Size = Span.Size;
  Tag.Class = Span.Class;
  Tag.Header = Span.Header;
  Tag.Table = Table.bytes();
  auto VisitMember = [](const LLVMTag *Member, void *Visit) {
    (*static_cast<TagVisitor *>(Visit))(*Member);
    return 0;
  };
  for (size_t Index = Span.Tags.First; Index != Span.Tags.End; ++Index) {
    StoredTag Stored = Table.Tags[Index];
    Tag.Node = Tag.Table + Stored.Node;
    if (Stored.isSet())
      llvmTagVisitSet(Tag, VisitMember, &Visit);
    // With no kind, it is a claim that a linker voided.
    else if (*(Tag.Kind = llvmTagString(Tag.Table, Stored.Kind)))
      Visit(Tag);
  }
}

static bool beginsWith(const LLVMTag &Tag, ArrayRef<TagOperand> Operands) {
  return all_of(enumerate(Operands), [&](const auto &Entry) {
    const LLVMTagOperand &Wanted = Entry.value();
    LLVMTagOperand Own;
    return LLVMOrcGetTagOperand(&Tag, Entry.index(), &Own) && !Own.Node &&
           Own.Type == Wanted.Type && Own.Integer == Wanted.Integer &&
           Own.Float == Wanted.Float &&
           StringRef(Own.Text, Own.Length) ==
               StringRef(Wanted.Text, Wanted.Length);
  });
}

TagRecorder::SharedChunk TagRecorder::chunkBefore(uint64_t Address) const {
  std::shared_lock Lock(Mutex);
  auto Next = ByAddress.upper_bound(Address);
  return Next == ByAddress.begin() ? nullptr : std::prev(Next)->second;
}

TagList TagRecorder::at(ExecutorAddr Place, LLVMTagScope Scope) const {
  uint64_t Address = Place.getValue();
  SharedChunk Chunk = chunkBefore(Address);
  if (!Chunk || size_t(Scope) >= Chunk->Spans.size())
    return {};
  ArrayRef<TaggedSpan> Spans = Chunk->Spans[Scope];
  if (Scope == LLVMTagScopeInstruction) {
    auto *Next = partition_point(
        Spans, [&](const TaggedSpan &Span) { return Span.Start <= Address; });
    Spans = ArrayRef(Spans.begin(), Next).take_back();
  }
  TagList Found;
  for (const TaggedSpan &Span : Spans)
    if (Address - Span.Start < Span.Size)
      forEachTag(*Chunk->Table, Span,
                 [&](const LLVMTag &Tag) { Found.add(Tag, Chunk->Table); });
  return Found;
}

TagList TagRecorder::ofCall(ExecutorAddr ReturnAddress) const {
  // On Arm, the lowest bit says that the caller is Thumb code.
  uint64_t Next = ReturnAddress.getValue() & ~uint64_t(IsArm);
  return at(ExecutorAddr(Next - 1), LLVMTagScopeInstruction);
}

TagList TagRecorder::find(StringRef Kind, ArrayRef<TagOperand> Operands,
                          LLVMTagScope Scope) const {
  // A long search must not hold up a link.
  std::vector<SharedChunk> Chunks;
  {
    std::shared_lock Lock(Mutex);
    append_range(Chunks, make_second_range(ByAddress));
  }
  TagList Found;
  for (const SharedChunk &Chunk : Chunks) {
    if (size_t(Scope) >= Chunk->Spans.size())
      break;
    for (const TaggedSpan &Span : Chunk->Spans[Scope])
      forEachTag(*Chunk->Table, Span, [&](const LLVMTag &Tag) {
        if (Kind == Tag.Kind && beginsWith(Tag, Operands))
          Found.add(Tag, Chunk->Table);
      });
  }
  return Found;
}

void TagRecorder::modifyPassConfig(MaterializationResponsibility &MR,
                                   jitlink::LinkGraph &,
                                   jitlink::PassConfiguration &Config) {
  Config.PrePrunePasses.push_back([](jitlink::LinkGraph &G) {
    tieRecordsToCode(G);
    return Error::success();
  });
  Config.PostFixupPasses.push_back([this, &MR](jitlink::LinkGraph &G) -> Error {
    Expected<std::vector<LinkedChunk>> Chunks = readChunks(G);
    if (!Chunks)
      return Chunks.takeError();
    std::unique_lock Lock(Mutex);
    Waiting[&MR] = std::move(*Chunks);
    return Error::success();
  });
}

std::vector<LinkedChunk>
TagRecorder::takeWaiting(MaterializationResponsibility &MR) {
  std::unique_lock Lock(Mutex);
  auto Entry = Waiting.extract(&MR);
  return Entry ? std::move(Entry.mapped()) : std::vector<LinkedChunk>();
}

Error TagRecorder::notifyEmitted(MaterializationResponsibility &MR) {
  std::vector<LinkedChunk> Chunks = takeWaiting(MR);
  if (Chunks.empty())
    return Error::success();
  return MR.withResourceKeyDo([&](ResourceKey Key) {
    std::unique_lock Lock(Mutex);
    for (LinkedChunk &Chunk : Chunks) {
      auto Shared = std::make_shared<const LinkedChunk>(std::move(Chunk));
      ByKey[Key].push_back(Shared);
      ByAddress[Shared->Start] = Shared;
    }
  });
}

Error TagRecorder::notifyRemovingResources(JITDylib &, ResourceKey Key) {
  std::unique_lock Lock(Mutex);
  if (auto Entry = ByKey.extract(Key))
    for (const SharedChunk &Chunk : Entry.mapped())
      // If its link failed late, other code may have the address by now.
      if (auto Own = ByAddress.find(Chunk->Start);
          Own != ByAddress.end() && Own->second == Chunk)
        ByAddress.erase(Own);
  return Error::success();
}

void TagRecorder::notifyTransferringResources(JITDylib &, ResourceKey To,
                                              ResourceKey From) {
  std::unique_lock Lock(Mutex);
  if (auto Entry = ByKey.extract(From))
    append_range(ByKey[To], Entry.mapped());
}

Expected<std::shared_ptr<JITTags>> JITTags::attach(ObjectLayer &Layer) {
  auto *Linker = dyn_cast<ObjectLinkingLayer>(&Layer);
  if (!Linker)
    return createStringError(
        "tags are looked up only in code that JITLink links: give the JIT an "
        "ObjectLinkingLayer, not an RTDyldObjectLinkingLayer");
  const Triple &Target = Layer.getExecutionSession().getTargetTriple();
  if (!Target.isOSBinFormatELF())
    return createStringError("only ELF objects have tags to look up, and the "
                             "JIT's target is " +
                             Target.str());
  auto Recorder = std::make_shared<TagRecorder>(Target);
  Linker->addPlugin(Recorder);
  return Recorder;
}
