// Lists what each file defines, and tags each volatile store with its function
// and the number of definitions in the link. $CENSUS asks for more.

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/LTO/WholeProgram.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/Process.h"
#include <condition_variable>

using namespace llvm;

namespace {

const std::string Mode = sys::Process::GetEnv("CENSUS").value_or("");

Error failIf(StringRef Step) {
  return Mode == Step ? createStringError("as asked") : Error::success();
}

/// Holds the first thread until a second one comes. The limit only ends a hang.
class Meeting {
  std::mutex Lock;
  std::condition_variable Changed;
  unsigned Arrived = 0;

public:
  void attend() {
    if (Mode != "meet")
      return;
    std::unique_lock Guard(Lock);
    ++Arrived;
    Changed.notify_all();
    if (!Changed.wait_for(Guard, std::chrono::minutes(5),
                          [&] { return Arrived > 1; }))
      report_fatal_error("the files are handled one after the other");
  }
} InCollect, InTransform, InBackEnd;

struct Definitions {
  std::string File;
  std::vector<std::string> Names;
};

void changeCode(Module &M) {
  Function *Leaf = M.getFunction("leaf");
  if (!Leaf || Leaf->isDeclaration())
    return;
  IRBuilder<> Builder(&Leaf->front().front());
  if (Mode == "instrument")
    Builder.CreateCall(
        M.getOrInsertFunction("hook", Builder.getVoidTy(), Builder.getPtrTy()),
        Builder.CreateGlobalString("entered leaf"));
  else if (Mode == "invalid")
    Leaf->front().getTerminator()->eraseFromParent();
  else if (Mode == "define")
    GlobalAlias::create("twin", Leaf);
  else if (Mode == "remove")
    Leaf->deleteBody();
}

struct Census : WholeProgramPass<Definitions, unsigned> {
  Error collect(const Module &M, const LinkedFile &File,
                Definitions &Found) const override {
    InCollect.attend();
    Found.File = File.getName();
    for (const GlobalValue &GV : M.global_values())
      if (!GV.isDeclarationForLinker())
        Found.Names.push_back(
            GV.getName().str() + (GV.hasLocalLinkage() ? ":local" : "") +
            (File.prevails(GV) ? "" : ":overridden") +
            (File.isVisibleToNativeCode(GV) ? ":visible" : ""));
    return failIf("collect");
  }

  Error merge(ArrayRef<Definitions> Files, unsigned &Total) override {
    for (const Definitions &File : Files) {
      outs() << File.File << ": " << join(File.Names, " ") << '\n';
      Total += File.Names.size();
    }
    return failIf("merge");
  }

  void print(const unsigned &Total, raw_ostream &OS) const override {
    OS << Total;
  }

  Error transform(Module &M, const LinkedFile &,
                  const unsigned &Total) const override {
    InTransform.attend();
    if (Mode == "idle")
      return Error::success();
    StringRef Kind = Mode == "rename" ? "renamed" : "census";
    addCarriedKind(M, Kind);
    LLVMContext &Ctx = M.getContext();
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (I.isVolatile())
          I.setMetadata(Kind,
                        MDNode::get(Ctx, {MDString::get(Ctx, F.getName()),
                                          MDString::get(Ctx, utostr(Total))}));
    changeCode(M);
    return failIf("transform");
  }
};

RegisterWholeProgramPass Register("census",
                                  [] { return std::make_unique<Census>(); });

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Census", "1", [](PassBuilder &Builder) {
            Builder.registerOptimizerLastEPCallback(
                [](ModulePassManager &, OptimizationLevel, ThinOrFullLTOPhase) {
                  InBackEnd.attend();
                });
          }};
}
