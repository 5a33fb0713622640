// Passes for `opt`. `mark` gives each instruction of a module its own number,
// and lists what the benchmarks' judge must know about it. `unmark` takes the
// marks off again, and lists the accesses and calls that had none. `log` makes
// each access report its number and its bytes when it runs.

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

static cl::opt<std::string>
    Kind("mark-kind", cl::desc("The metadata kind of a mark; `dbg` for lines"));
static cl::opt<std::string>
    Claim("mark-claim", cl::desc("A further kind, for accesses and calls"));
static cl::opt<unsigned> Gap("mark-claim-gap", cl::init(2),
                             cl::desc("Each Nth has no claim; 0 for none"));
static cl::opt<unsigned> Step("mark-step", cl::init(1),
                              cl::desc("Mark only the multiples of this"));
static cl::opt<std::string>
    OriginsFile("mark-origins", cl::init("-"),
                cl::desc("Where to write a line of JSON for each instruction"));

/// The names are those of `Class` in `mark.rs`.
static StringRef classOf(const Instruction &I) {
  // It has one opcode on LLVM 22, and two on 23.
  if (StringRef(I.getOpcodeName()) == "br")
    return I.getNumSuccessors() == 2 ? "Branch" : "Free";
  switch (I.getOpcode()) {
  case Instruction::Load:
    return "Load";
  case Instruction::Store:
    return "Store";
  case Instruction::Call:
  case Instruction::Invoke: {
    const auto &Call = cast<CallBase>(I);
    return Call.isInlineAsm() || Call.getIntrinsicID() ? "Opaque" : "Call";
  }
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
  case Instruction::VAArg:
  case Instruction::CallBr:
    return "Opaque";
  case Instruction::Ret:
    return "Return";
  case Instruction::Switch:
  case Instruction::IndirectBr:
    return "Branch";
  default:
    return isa<GetElementPtrInst, SelectInst, CmpInst, BinaryOperator,
               UnaryOperator>(I)
               ? "Computation"
               : "Free";
  }
}

/// As IR and MIR write it, less its sigil.
static std::string nameOf(const Value &V) {
  std::string Name;
  raw_string_ostream OS(Name);
  V.printAsOperand(OS, /*PrintType=*/false);
  return Name.substr(1);
}

static json::Value subjectOf(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  if (Pointer && !isa<Constant>(Pointer) && Pointer->hasName())
    return nameOf(*Pointer);
  if (classOf(I) == "Call")
    if (auto *Callee =
            dyn_cast<GlobalValue>(cast<CallBase>(I).getCalledOperand()))
      return nameOf(*Callee);
  return nullptr;
}

static void addSubprograms(Module &M) {
  DIBuilder Builder(M);
  DIFile *File = Builder.createFile("marked", "");
  Builder.createCompileUnit(dwarf::DW_LANG_C, File, "", /*isOptimized=*/false,
                            "", 0, "", DICompileUnit::LineTablesOnly);
  auto *Type = Builder.createSubroutineType(Builder.getOrCreateTypeArray({}));
  for (Function &F : M)
    if (!F.isDeclaration())
      F.setSubprogram(Builder.createFunction(File, "", "", File, 0, Type, 0,
                                             DINode::FlagZero,
                                             DISubprogram::SPFlagDefinition));
  Builder.finalize();
  M.setModuleFlag(Module::Warning, "Debug Info Version",
                  uint32_t(DEBUG_METADATA_VERSION));
}

static MDNode *markOf(const Instruction &I, unsigned Number) {
  LLVMContext &Context = I.getContext();
  if (Kind == "dbg")
    return DILocation::get(Context, Number, 0,
                           I.getFunction()->getSubprogram());
  return MDNode::get(Context, MDString::get(Context, "mark" + utostr(Number)));
}

/// Hints such as `llvm.assume` only pretend to use memory.
static bool isAccess(const Instruction &I) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return I.mayReadOrWriteMemory() && !Intrinsic->isAssumeLikeIntrinsic();
  return isa<CallBase>(I) || I.mayReadOrWriteMemory();
}

static std::unique_ptr<raw_ostream> openList() {
  std::error_code Failure;
  auto List = std::make_unique<raw_fd_ostream>(OriginsFile, Failure);
  if (Failure)
    reportFatalUsageError(createFileError(OriginsFile, Failure));
  return List;
}

namespace {
struct UnmarkPass : PassInfoMixin<UnmarkPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    std::unique_ptr<raw_ostream> Bare = openList();
    for (Function &F : M)
      for (Instruction &I : instructions(F)) {
        if (isAccess(I) && !I.getMetadata(Kind))
          *Bare << json::Value(I.getOpcodeName() + (" in " + nameOf(F)))
                << '\n';
        I.setMetadata(Kind, nullptr);
        I.setMetadata(Claim, nullptr);
      }
    if (NamedMDNode *Kinds = M.getNamedMetadata("llvm.carry"))
      Kinds->eraseFromParent();
    return PreservedAnalyses::none();
  }
};

struct LogPass : PassInfoMixin<LogPass> {
  static bool isRequired() { return true; }

  static void log(Instruction &I, unsigned Number) {
    IRBuilder<> Builder(&I);
    Type *Word = Builder.getInt64Ty();
    auto Log = [&](bool Writes, Value *Address, Value *Size) {
      Builder.CreateCall(I.getModule()->getOrInsertFunction(
                             "log_access", Builder.getVoidTy(), Word, Word,
                             Address->getType(), Word),
                         {Builder.getInt64(Number), Builder.getInt64(Writes),
                          Address, Builder.CreateZExt(Size, Word)});
    };
    if (Value *Address = getLoadStorePointerOperand(&I))
      Log(isa<StoreInst>(I), Address,
          Builder.getInt64(
              I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I))));
    if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      Log(false, Copy->getSource(), Copy->getLength());
    if (auto *Move = dyn_cast<MemIntrinsic>(&I))
      Log(true, Move->getDest(), Move->getLength());
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    std::vector<Instruction *> All;
    for (Function &F : M)
      append_range(All, make_pointer_range(instructions(F)));
    for (auto [Index, I] : enumerate(All))
      log(*I, Index + 1);
    return PreservedAnalyses::none();
  }
};

struct MarkPass : PassInfoMixin<MarkPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    std::unique_ptr<raw_ostream> Origins = openList();
    if (Kind == "dbg")
      addSubprograms(M);
    unsigned Number = 0, NumAccesses = 0;
    for (Function &F : M) {
      std::string Name = nameOf(F);
      for (Instruction &I : instructions(F)) {
        bool IsClaimed =
            !Claim.empty() && isAccess(I) && (!Gap || ++NumAccesses % Gap);
        *Origins << json::Value(json::Object{{"function", Name},
                                             {"class", classOf(I)},
                                             {"is_access", isAccess(I)},
                                             {"is_claimed", IsClaimed},
                                             {"subject", subjectOf(I)}})
                 << '\n';
        if (++Number % Step == 0)
          I.setMetadata(Kind, markOf(I, Number));
        if (IsClaimed)
          I.setMetadata(Claim, MDNode::get(M.getContext(), {}));
      }
    }
    return PreservedAnalyses::none();
  }
};
} // namespace

static void registerPass(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "mark")
          Passes.addPass(MarkPass());
        else if (Name == "unmark")
          Passes.addPass(UnmarkPass());
        else if (Name == "log")
          Passes.addPass(LogPass());
        else
          return false;
        return true;
      });
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "marker", "1", registerPass};
}
