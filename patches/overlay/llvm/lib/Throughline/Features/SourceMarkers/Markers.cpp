//===- Markers.cpp - Marker calls in IR -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Markers.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::carry;

namespace {

enum AnnotationOperand { NumberOperand, TextOperand, FileOperand, LineOperand };

struct MarkerDiagnostic : DiagnosticInfo {
  MarkerDiagnostic(const Twine &Text, DiagnosticSeverity Severity)
      : DiagnosticInfo(getNextAvailablePluginDiagnosticKind(), Severity),
        Text(Text.str()) {}
  void print(DiagnosticPrinter &Printer) const override { Printer << Text; }
  std::string Text;
};

} // namespace

std::optional<Marker> Marker::match(Value &V) {
  auto *Call = dyn_cast<IntrinsicInst>(&V);
  if (!Call || Call->getIntrinsicID() != Intrinsic::annotation)
    return std::nullopt;
  auto *Number = dyn_cast<ConstantInt>(Call->getArgOperand(NumberOperand));
  StringRef Text;
  if (!Number ||
      !getConstantStringInfo(Call->getArgOperand(TextOperand), Text) ||
      !Text.starts_with("throughline."))
    return std::nullopt;
  auto [Name, Arguments] = Text.split(' ');
  return Marker{Call, Name, Arguments, Number->getLimitedValue()};
}

void carry::diagnoseAt(Value &File, Value &Line, DiagnosticSeverity Severity,
                       const Twine &Message) {
  StringRef Name;
  getConstantStringInfo(&File, Name);
  auto *Number = dyn_cast<ConstantInt>(&Line);
  File.getContext().diagnose(MarkerDiagnostic(
      Name + ":" + Twine(Number ? Number->getZExtValue() : 0) + ": " + Message,
      Severity));
}

void Marker::diagnose(DiagnosticSeverity Severity, const Twine &Message) const {
  diagnoseAt(*Call->getArgOperand(FileOperand),
             *Call->getArgOperand(LineOperand), Severity, Message);
}

FunctionMarkers::FunctionMarkers(Function &F) {
  unsigned Position = 0;
  for (BasicBlock &BB : F) {
    Positions[&BB] = Position++;
    for (Instruction &I : BB)
      if (std::optional<Marker> M = Marker::match(I)) {
        ByNameAndNumber[{M->Name, M->Number}] = Markers.size();
        Markers.push_back(*M);
      }
  }
}

const Marker *FunctionMarkers::findPartner(const Marker &M,
                                           StringRef Name) const {
  auto Found = ByNameAndNumber.find({Name, M.Number});
  return Found == ByNameAndNumber.end() ? nullptr : &Markers[Found->second];
}

/// The branch of an `Enter`, unless another compiler has optimized it.
static BranchInst *getEnteringBranch(const Marker &M) {
  auto *Branch = dyn_cast<BranchInst>(M.getBlock()->getTerminator());
  if (M.Name != marker::Enter || !Branch || !Branch->isConditional())
    return nullptr;
  auto *Test = dyn_cast<ICmpInst>(Branch->getCondition());
  return Test && Test->getPredicate() == ICmpInst::ICMP_NE &&
                 Test->getOperand(0) == M.Call
             ? Branch
             : nullptr;
}

SmallVector<Instruction *>
FunctionMarkers::getStatement(const Marker &Opening) const {
  Instruction *First = Opening.Call;
  Instruction *End = nullptr;
  if (Opening.Name == marker::Begin) {
    if (const Marker *Partner = findPartner(Opening, marker::End))
      End = Partner->Call;
  } else if (BranchInst *Branch = getEnteringBranch(Opening)) {
    First = &Branch->getSuccessor(0)->front();
    End = &Branch->getSuccessor(1)->front();
  } else {
    Opening.diagnose(DS_Error, "this tag was optimized before it was lowered");
    return {};
  }

  // The blocks between the two ends may hold the landing pads and handlers of
  // other statements, which only an unwind edge leads to.
  auto IsInside = [&](BasicBlock *BB) {
    unsigned Position = getPosition(BB);
    return !BB->isEHPad() && Position > getPosition(First->getParent()) &&
           (!End || Position <= getPosition(End->getParent()));
  };
  SmallVector<Instruction *> Statement, Pending = {First};
  SmallPtrSet<BasicBlock *, 8> Seen;
  while (!Pending.empty())
    for (Instruction *I = Pending.pop_back_val(); I && I != End;
         I = I->getNextNode()) {
      Statement.push_back(I);
      if (I->isTerminator())
        for (BasicBlock *Next : successors(I))
          if (IsInside(Next) && Seen.insert(Next).second)
            Pending.push_back(&Next->front());
    }
  return Statement;
}

/// A marker's value feeds only the casts and the compare that test it.
static void eraseWithUsers(Instruction &I) {
  for (User *U : make_early_inc_range(I.users()))
    if (isa<ICmpInst, CastInst>(U))
      eraseWithUsers(*cast<Instruction>(U));
  I.replaceAllUsesWith(ConstantInt::get(I.getType(), 1));
  I.eraseFromParent();
}

/// With -fsanitize=unreachable, the `else` is several blocks.
static void eraseIfUnused(BasicBlock *BB) {
  if (!pred_empty(BB))
    return;
  SmallVector<WeakVH, 2> Next(succ_begin(BB), succ_end(BB));
  DeleteDeadBlock(BB);
  for (Value *Successor : Next)
    if (Successor)
      eraseIfUnused(cast<BasicBlock>(Successor));
}

/// Undoes the split between \p BB and the block that it falls into.
static void joinWithSuccessor(BasicBlock *BB) {
  BasicBlock *Next = BB->getSingleSuccessor();
  if (!Next)
    return;
  if (Next->getSinglePredecessor() && !isa<PHINode>(Next->front()) &&
      !Next->hasAddressTaken()) {
    BB->getTerminator()->eraseFromParent();
    Next->replaceSuccessorsPhiUsesWith(BB);
    BB->splice(BB->end(), Next);
    Next->eraseFromParent();
  } else if (BB->size() == 1 && !isa<PHINode>(Next->front())) {
    // Clang made the empty last block of the function its return block.
    Next->moveAfter(BB);
    BB->replaceAllUsesWith(Next);
    BB->eraseFromParent();
  }
}

void FunctionMarkers::erase() {
  for (const Marker &M : Markers) {
    BasicBlock *BB = M.getBlock();
    BranchInst *Branch = getEnteringBranch(M);
    if (Branch) {
      BasicBlock *Else = Branch->getSuccessor(1);
      ReplaceInstWithInst(Branch, BranchInst::Create(Branch->getSuccessor(0)));
      eraseIfUnused(Else);
    }
    eraseWithUsers(*M.Call);
    if (Branch || M.Name == marker::Leave)
      joinWithSuccessor(BB);
  }
  Markers.clear();
  ByNameAndNumber.clear();
}
