//===- CGTagPragmas.cpp - Tags the code of statements ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CGTagPragmas.h"
#include "CodeGenFunction.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Throughline/Features/SourceMarkers/WriteTags.h"

using namespace clang;
using namespace clang::CodeGen;
using llvm::BasicBlock;
using llvm::Instruction;
using llvm::WeakVH;

namespace {

/// What a statement put in one block. Clang may erase some of it later.
struct BlockPart {
  std::vector<WeakVH> Code;
  /// Set if the statement ended the block. Then the return and the cleanups
  /// that clang puts in place of its jump are the statement's too.
  WeakVH Ended;
};

struct TaggedStatement {
  SourceLocation Loc;
  SmallVector<StringRef, 1> Tags;
  std::vector<BlockPart> Parts = {};
};

struct MarkedLoop {
  SourceLocation Loc;
  StringRef Tag;
  /// Null for a loop of OpenMP's, which always is one in IR.
  WeakVH Before;
  WeakVH Body;
};

} // namespace

struct TagPragmaEmitter::Work {
  /// Outer ones first.
  std::vector<TaggedStatement> Statements;
  std::vector<MarkedLoop> Loops;
  /// Where the marked loop started whose body is still to come.
  WeakVH LoopStart;
};

struct TagPragmaEmitter::Open {
  Work &All;
  WeakVH OuterLoopStart;
  std::optional<size_t> Statement = std::nullopt;
  WeakVH Block = nullptr, LastBefore = nullptr;

  std::vector<BlockPart> collect() const;
};

TagPragmaEmitter::TagPragmaEmitter() = default;
TagPragmaEmitter::~TagPragmaEmitter() = default;

TagPragmaEmitter::Scope::Scope(CodeGenFunction &CGF, const Stmt &S,
                               llvm::carry::Hook H) {
  const TagPragmas &Pragmas = CGF.getContext().ThroughlinePragmas;
  BasicBlock *Block = CGF.Builder.GetInsertBlock();
  if (Pragmas.empty() || !Block)
    return;
  SourceLocation Loc = S.getBeginLoc();
  SmallVector<StringRef, 1> Notes = Pragmas.at(Loc), Tags;
  if (Notes.empty() || !H)
    return;
  std::unique_ptr<Work> &All = CGF.PragmaTags.Pending;
  if (!All)
    All = std::make_unique<Work>();

  bool IsLoop = false, IsBody = false;
  for (StringRef Note : Notes) {
    if (Note.consume_front(TagPragmas::Statement)) {
      Tags.push_back(Note);
    } else if (Note.consume_front(TagPragmas::Body)) {
      All->Loops.push_back({Loc, Note, All->LoopStart, Block});
      IsBody = true;
    } else {
      IsLoop = true;
    }
  }
  if (IsBody)
    All->LoopStart = nullptr;
  Tagged.reset(new Open{*All, All->LoopStart});
  if (IsLoop)
    All->LoopStart = Block;
  if (Tags.empty())
    return;
  Tagged->Statement = All->Statements.size();
  Tagged->Block = Block;
  Tagged->LastBefore = Block->empty() ? nullptr : &Block->back();
  All->Statements.push_back({Loc, Tags});
}

TagPragmaEmitter::Scope::~Scope() {
  if (!Tagged)
    return;
  Tagged->All.LoopStart = Tagged->OuterLoopStart;
  if (Tagged->Statement)
    Tagged->All.Statements[*Tagged->Statement].Parts = Tagged->collect();
}

// A statement's blocks follow the one that it began in. So may the landing pads
// and handlers of others, which only an unwind edge leads to.
std::vector<BlockPart> TagPragmaEmitter::Open::collect() const {
  auto *Before = cast_or_null<Instruction>(LastBefore);
  auto *First = Before ? Before->getParent() : cast_or_null<BasicBlock>(Block);
  if (!First || !First->getParent())
    return {};
  llvm::SmallPtrSet<BasicBlock *, 8> Later;
  for (BasicBlock *BB = First->getNextNode(); BB; BB = BB->getNextNode())
    if (!BB->empty() && !BB->isEHPad())
      Later.insert(BB);

  std::vector<BlockPart> Parts;
  SmallVector<BasicBlock *> ToVisit = {First};
  while (!ToVisit.empty()) {
    BasicBlock *BB = ToVisit.pop_back_val();
    auto From = BB == First && Before ? ++Before->getIterator() : BB->begin();
    BlockPart &Part = Parts.emplace_back();
    for (Instruction &I : make_range(From, BB->end()))
      Part.Code.emplace_back(&I);
    if (Part.Code.empty() || !llvm::carry::versions::terminatorOrNull(*BB))
      continue;
    Part.Ended = BB;
    llvm::copy_if(successors(BB), std::back_inserter(ToVisit),
                  [&](BasicBlock *Next) { return Later.erase(Next); });
  }
  return Parts;
}

static SmallVector<Instruction *> codeOf(const BlockPart &Part) {
  SmallVector<Instruction *> Code;
  for (llvm::Value *I : Part.Code)
    if (I)
      Code.push_back(cast<Instruction>(I));
  auto *Ended = cast_or_null<BasicBlock>(Part.Ended);
  if (!Ended || Part.Code.back())
    return Code;
  for (Instruction *I = Code.empty()
                            ? llvm::carry::versions::terminatorOrNull(*Ended)
                            : Code.back()->getNextNode();
       I; I = I->getNextNode())
    Code.push_back(I);
  return Code;
}

static std::optional<llvm::CarriedTag>
readTag(CodeGenFunction &CGF, SourceLocation Loc, StringRef Arguments) {
  auto Tag = llvm::carry::carrySourceTag(CGF.CGM.getModule(), Arguments);
  if (Tag)
    return *Tag;
  DiagnosticsEngine &Diags = CGF.CGM.getDiags();
  Diags.Report(Loc, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                          "#pragma throughline: %0"))
      << toString(Tag.takeError());
  return std::nullopt;
}

static void markLoops(CodeGenFunction &CGF, ArrayRef<MarkedLoop> Loops) {
  llvm::DominatorTree Dominators(*CGF.CurFn);
  llvm::LoopInfo All(Dominators);
  for (const MarkedLoop &Marked : Loops) {
    auto *Body = cast_or_null<BasicBlock>(Marked.Body);
    auto *Before = cast_or_null<BasicBlock>(Marked.Before);
    if (!Body || !Dominators.isReachableFromEntry(Body))
      continue;
    // If its body always leaves it, the loop there is an outer one.
    llvm::Loop *L = All.getLoopFor(Body);
    if (!L || (Before && L->contains(Before)))
      CGF.CGM.getDiags().Report(Marked.Loc, diag::warn_fe_backend_plugin)
          << llvm::carry::NoLoopWarning;
    else if (Marked.Tag.empty())
      llvm::carry::addIfConvertRequest(*L);
    else if (auto Tag = readTag(CGF, Marked.Loc, Marked.Tag))
      llvm::carry::addSourceTag(*L, *Tag);
  }
}

void TagPragmaEmitter::finish(CodeGenFunction &CGF) {
  std::unique_ptr<Work> Done = std::move(Pending);
  // After an error, a block may have no end.
  if (!Done || CGF.CGM.getDiags().hasUnrecoverableErrorOccurred())
    return;
  for (const TaggedStatement &S : Done->Statements)
    for (StringRef Arguments : S.Tags)
      if (auto Tag = readTag(CGF, S.Loc, Arguments))
        for (const BlockPart &Part : S.Parts)
          for (Instruction *I : codeOf(Part))
            llvm::carry::addSourceTag(*I, *Tag);
  if (!Done->Loops.empty())
    markLoops(CGF, Done->Loops);
}
