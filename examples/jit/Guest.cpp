// Compiles and runs a program for a stack machine. When it divides by zero, the
// return address tells where. Usage: guest PROGRAM X

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/JITTags.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace llvm::orc;

static constexpr StringLiteral Position = "guest.position";
static ExitOnError Check("guest: ");
static std::shared_ptr<JITTags> Tags;

static void print(int64_t Number) { outs() << Number << '\n'; }

static int64_t divide(int64_t A, int64_t B) {
  if (B)
    return B == -1 ? -uint64_t(A) : A / B;
  auto Caller = ExecutorAddr::fromPtr(__builtin_return_address(0));
  for (const LLVMTag &Tag : Tags->ofCall(Caller)) {
    int64_t Line, Column;
    if (Tag.Kind == Position && LLVMTagGetInteger(&Tag, 0, &Line) &&
        LLVMTagGetInteger(&Tag, 1, &Column))
      outs() << "division by zero at line " << Line << ", column " << Column
             << '\n';
  }
  return 0;
}

static Error translate(const MemoryBuffer &Source, Module &M) {
  MDNode *Here = nullptr;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B(
      M.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter(
          [&](Instruction *I) { I->setMetadata(Position, Here); }));
  addCarriedKind(M, Position);

  Type *Int = B.getInt64Ty(), *Void = B.getVoidTy();
  FunctionCallee Print = M.getOrInsertFunction("print", Void, Int);
  FunctionCallee Divide = M.getOrInsertFunction("divide", Int, Int, Int);
  auto *Run =
      cast<Function>(M.getOrInsertFunction("run", Void, Int).getCallee());
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Run));

  SmallVector<Value *> Stack;
  for (line_iterator Line(Source); !Line.is_at_end(); ++Line) {
    SmallVector<StringRef> Words;
    SplitString(*Line, Words);
    for (StringRef Word : Words) {
      int64_t Number, Column = Word.data() - Line->data() + 1;
      Here =
          MDNode::get(M.getContext(),
                      {ConstantAsMetadata::get(B.getInt64(Line.line_number())),
                       ConstantAsMetadata::get(B.getInt64(Column))});
      if (!Word.getAsInteger(10, Number)) {
        Stack.push_back(B.getInt64(Number));
      } else if (Word == "x") {
        Stack.push_back(Run->getArg(0));
      } else if (Word == "print" && !Stack.empty()) {
        B.CreateCall(Print, Stack.pop_back_val());
      } else if (is_contained({"+", "-", "*", "/"}, Word) && Stack.size() > 1) {
        Value *Right = Stack.pop_back_val(), *&Left = Stack.back();
        Left = Word == "+"   ? B.CreateAdd(Left, Right)
               : Word == "-" ? B.CreateSub(Left, Right)
               : Word == "*" ? B.CreateMul(Left, Right)
                             : B.CreateCall(Divide, {Left, Right});
      } else {
        return createStringError("line " + Twine(Line.line_number()) +
                                 ": cannot do '" + Word + "' here");
      }
    }
  }
  // A tail call would leave no return address.
  Run->addFnAttr("disable-tail-calls", "true");
  B.CreateRetVoid();
  return Error::success();
}

/// Nothing here is for the tags.
static void optimize(Module &M) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Cycles);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(M, Modules);
}

int main(int Count, char **Arguments) {
  int64_t X;
  if (Count != 3 || StringRef(Arguments[2]).getAsInteger(10, X))
    Check(createStringError("usage: guest PROGRAM X"));
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  std::unique_ptr<LLJIT> JIT = Check(LLJITBuilder().create());
  Tags = Check(JITTags::attach(JIT->getObjLinkingLayer()));
  Check(JIT->getMainJITDylib().define(absoluteSymbols(
      {{JIT->mangleAndIntern("print"), ExecutorSymbolDef::fromPtr(print)},
       {JIT->mangleAndIntern("divide"), ExecutorSymbolDef::fromPtr(divide)}})));

  auto Source = Check(errorOrToExpected(MemoryBuffer::getFile(Arguments[1])));
  auto Context = std::make_unique<LLVMContext>();
  auto M = std::make_unique<Module>("guest", *Context);
  Check(translate(*Source, *M));
  optimize(*M);
  ResourceTrackerSP Code = JIT->getMainJITDylib().createResourceTracker();
  Check(JIT->addIRModule(Code, {std::move(M), std::move(Context)}));
  Check(JIT->lookup("run")).toPtr<void(int64_t)>()(X);

  outs() << "line 2 became " << Tags->find(Position, {2}).size()
         << " tagged instructions\n";
  Check(Code->remove());
  outs() << Tags->find(Position).size() << " are left once it is removed\n";
}
