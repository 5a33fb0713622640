// Runs one scene of a JIT, and prints what its tags are meanwhile.
// Usage: session SCENE FILE [ARGUMENT...]

#include "llvm/ExecutionEngine/JITLink/JITLink.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/JITTags.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/RTDyldObjectLinkingLayer.h"
#include "llvm/ExecutionEngine/SectionMemoryManager.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <atomic>
#include <thread>

using namespace llvm;
using namespace llvm::orc;

static ExitOnError Check;

static std::unique_ptr<Module> parse(StringRef File, LLVMContext &Ctx) {
  SMDiagnostic Fault;
  std::unique_ptr<Module> M = parseIRFile(File, Fault, Ctx);
  if (!M)
    Check(createStringError(Fault.getMessage()));
  return M;
}

static ThreadSafeModule parse(StringRef File) {
  auto Ctx = std::make_unique<LLVMContext>();
  std::unique_ptr<Module> M = parse(File, *Ctx);
  return {std::move(M), std::move(Ctx)};
}

static std::unique_ptr<MemoryBuffer> read(StringRef File) {
  return Check(errorOrToExpected(MemoryBuffer::getFile(File)));
}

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
  Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O1).run(M, Modules);
}

namespace {

/// For code that is linked and never run.
struct DefineAnything : DefinitionGenerator {
  Error tryToGenerate(LookupState &, LookupKind, JITDylib &JD,
                      JITDylibLookupFlags,
                      const SymbolLookupSet &Names) override {
    SymbolMap Symbols;
    for (const auto &[Name, Flags] : Names)
      Symbols[Name] = ExecutorSymbolDef::fromPtr(abort);
    return JD.define(absoluteSymbols(Symbols));
  }
};

struct Session {
  explicit Session(unsigned Threads = 0)
      : JIT(Check(LLJITBuilder().setNumCompileThreads(Threads).create())),
        Tags(Check(JITTags::attach(JIT->getObjLinkingLayer()))) {}

  ResourceTrackerSP add(JITDylib &JD, ThreadSafeModule M) {
    ResourceTrackerSP Code = JD.createResourceTracker();
    Check(JIT->addIRModule(Code, std::move(M)));
    return Code;
  }

  std::unique_ptr<LLJIT> JIT;
  std::shared_ptr<JITTags> Tags;
};

} // namespace

/// As `llvm-tags dump --json` has it.
static json::Array valueOf(LLVMTag Tag) {
  json::Array Operands;
  for (LLVMTagOperand At; LLVMOrcGetTagOperand(&Tag, Operands.size(), &At);) {
    std::string Text(At.Text ? At.Text : "", At.Length);
    LLVMTag Inner = Tag;
    Inner.Node = At.Node;
    bool IsWide = At.Integer > 1LL << 53 || At.Integer < -(1LL << 53);
    const json::Value ByType[] = {nullptr,
                                  Text,
                                  At.Node ? valueOf(Inner) : json::Array(),
                                  IsWide ? json::Value(itostr(At.Integer))
                                         : json::Value(At.Integer),
                                  Text,
                                  At.Float,
                                  json::Object{{"symbol", Text}},
                                  json::Object{{"ir", Text}}};
    Operands.push_back(ByType[At.Type]);
  }
  return Operands;
}

/// Prints each tag of the kinds, with the address of the symbol to go by.
static void dump(StringRef File, StringRef Symbol, ArrayRef<char *> Kinds) {
  Session S;
  S.JIT->getMainJITDylib().addGenerator(std::make_unique<DefineAnything>());
  Check(S.JIT->addObjectFile(read(File)));
  outs() << Check(S.JIT->lookup(Symbol)).getValue() << '\n';
  for (StringRef Kind : Kinds)
    for (auto Scope : {LLVMTagScopeInstruction, LLVMTagScopeLoop,
                       LLVMTagScopeFunction, LLVMTagScopeGlobal})
      for (const LLVMTag &Tag : S.Tags->find(Kind, {}, Scope)) {
        auto Holds = [&](uint64_t Address) {
          return any_of(S.Tags->at(ExecutorAddr(Address), Scope), [&](auto &T) {
            return T.Node == Tag.Node && T.Start == Tag.Start;
          });
        };
        uint64_t End = Tag.Start + Tag.Size;
        if (!Holds(Tag.Start) || !Holds(End - 1) || Holds(End))
          Check(createStringError("the two look-ups disagree"));
        outs() << json::Value(json::Array{int(Scope), Tag.Start, Tag.Size,
                                          Tag.Class, Kind, valueOf(Tag)})
               << '\n';
      }
}

static void lifetime(StringRef File) {
  Session S;
  auto Count = [&](StringRef When) {
    outs() << When << ": " << S.Tags->find("k", {"store"}).size() << '\n';
  };
  JITDylib &Main = S.JIT->getMainJITDylib();
  ResourceTrackerSP First = S.add(Main, parse(File));
  Count("added");
  Check(S.JIT->lookup("fill"));
  Count("compiled");
  outs() << "by value: " << S.Tags->find("k", {"store", 7}).size() << ' '
         << S.Tags->find("k", {"store", 8}).size() << ' '
         << S.Tags->find("k", {"store", 7, 0}).size() << '\n';
  JITDylib &Other = Check(S.JIT->createJITDylib("other"));
  ResourceTrackerSP Second = S.add(Other, parse(File));
  Check(S.JIT->lookup(Other, "fill"));
  Count("twice");

  TagList Kept = S.Tags->find("k", {"store"});
  ResourceTrackerSP Heir = Main.createResourceTracker();
  First->transferTo(*Heir);
  Count("transferred");
  Check(Heir->remove());
  Count("removed");
  Check(Other.clear());
  Count("cleared");
  outs() << "at its address: " << S.Tags->at(ExecutorAddr(Kept[0].Start)).size()
         << '\n';

  ThreadSafeModule Broken = parse(File);
  Broken.withModuleDo([](Module &M) {
    Function *Fill = M.getFunction("fill");
    CallInst::Create(M.getOrInsertFunction("missing", Fill->getReturnType()),
                     "", Fill->getEntryBlock().begin());
  });
  S.JIT->getExecutionSession().setErrorReporter(consumeError);
  S.add(Other, std::move(Broken));
  consumeError(S.JIT->lookup(Other, "fill").takeError());
  Count("failed to link");

  S.add(Main, parse(File));
  Check(S.JIT->lookup("fill"));
  First = Second = Heir = nullptr;
  S.JIT.reset();
  Count("with no JIT");
  outs() << "an earlier answer: " << LLVMTagGetString(&Kept[0], 0) << '\n';
}

static void threads(StringRef File) {
  constexpr unsigned Compilers = 3, Rounds = 20;
  Session S(/*Threads=*/2);
  std::atomic<unsigned> Done = 0, Found = 0, Wrong = 0;
  auto Compile = [&](unsigned Index) {
    JITDylib &JD = Check(S.JIT->createJITDylib(utostr(Index)));
    for (unsigned Round = 0; Round != Rounds; ++Round) {
      ThreadSafeModule M = parse(File);
      M.withModuleDo(optimize);
      ResourceTrackerSP Code = S.add(JD, std::move(M));
      ExecutorAddr Fill = Check(S.JIT->lookup(JD, "fill"));
      Found += S.Tags->at(Fill, LLVMTagScopeFunction).size();
      Check(Code->remove());
    }
    ++Done;
  };
  std::vector<std::thread> Workers;
  for (unsigned Index = 0; Index != Compilers; ++Index)
    Workers.emplace_back(Compile, Index);
  while (Done != Compilers)
    for (const LLVMTag &Tag : S.Tags->find("k"))
      for (const LLVMTag &Now : S.Tags->at(ExecutorAddr(Tag.Start)))
        Wrong += StringRef(LLVMTagGetString(&Now, 0)) != "store";
  for (std::thread &Worker : Workers)
    Worker.join();
  outs() << Found << " found, " << Wrong << " wrong, "
         << S.Tags->find("k").size() << " left\n";
}

static void again(StringRef File) {
  LLVMContext Ctx;
  DenseSet<MDNode *> LoopIDs;
  for (unsigned Round = 0; Round != 300; ++Round) {
    std::unique_ptr<Module> M = parse(File, Ctx);
    optimize(*M);
    for (Instruction &I : instructions(M->getFunction("fill")))
      if (MDNode *ID = I.getMetadata(LLVMContext::MD_loop))
        LoopIDs.insert(ID);
  }
  outs() << "fewer than 100 loop IDs in 300 compiles: "
         << (!LoopIDs.empty() && LoopIDs.size() < 100 ? "yes" : "no") << '\n';
}

static void oldLinker() {
  std::unique_ptr<LLJIT> JIT = Check(LLJITBuilder().create());
  RTDyldObjectLinkingLayer Layer(JIT->getExecutionSession(), [](auto &) {
    return std::make_unique<SectionMemoryManager>();
  });
  outs() << toString(JITTags::attach(Layer).takeError()) << '\n';
}

int main(int Count, char **Arguments) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  StringRef Scene = Arguments[1], File = Arguments[2];
  if (Scene == "dump")
    dump(File, Arguments[3], {Arguments + 4, Arguments + Count});
  else if (Scene == "lifetime")
    lifetime(File);
  else if (Scene == "threads")
    threads(File);
  else if (Scene == "again")
    again(File);
  else if (Scene == "old-linker")
    oldLinker();
  else if (Scene == "graph")
    outs() << Check(jitlink::createLinkGraphFromObject(
                        *read(File), std::make_shared<SymbolStringPool>()))
                  ->getTargetTriple()
                  .getArchName();
}
