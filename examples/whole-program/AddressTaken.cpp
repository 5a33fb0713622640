// Tags each call of a function whose address another file takes.

#include "llvm/IR/CarriedKinds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/LTO/WholeProgram.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace {

constexpr StringLiteral TagKind = "address.taken";

struct FileFacts {
  std::string Source;
  std::vector<std::string> Taken, Shared;
};

struct ProgramFacts {
  /// For each function, the files that take its address, by index.
  std::map<std::string, std::map<unsigned, std::string>> Takers;
  /// For each inline function, the file whose copy the linker chose.
  std::map<std::string, unsigned> Homes;
};

bool isAddressTaken(const Function &F) {
  return F.hasAddressTaken(nullptr, /*IgnoreCallbackUses=*/false,
                           /*IgnoreAssumeLikeCalls=*/true,
                           /*IgnoreLLVMUsed=*/true,
                           /*IgnoreARCAttachedCall=*/true,
                           /*IgnoreCastedDirectCall=*/true);
}

/// The source file of the first taker that is not \p Home.
const std::string *findOtherTaker(const ProgramFacts &Program,
                                  const Function &Callee, unsigned Home) {
  auto Takers = Program.Takers.find(Callee.getName().str());
  if (!Callee.hasLocalLinkage() && Takers != Program.Takers.end())
    for (const auto &[Index, Source] : Takers->second)
      if (Index != Home)
        return &Source;
  return nullptr;
}

/// ThinLTO inlines a file's own copy of an inline function, and full LTO the
/// chosen one. So that both get the same tags, all copies count as that one.
unsigned homeOf(const ProgramFacts &Program, const Function &F,
                const LinkedFile &File) {
  auto Home = Program.Homes.find(F.getName().str());
  return F.hasLocalLinkage() || Home == Program.Homes.end() ? File.getIndex()
                                                            : Home->second;
}

struct AddressTaken : WholeProgramPass<FileFacts, ProgramFacts> {
  Error collect(const Module &M, const LinkedFile &File,
                FileFacts &Found) const override {
    Found.Source = sys::path::filename(M.getSourceFileName());
    for (const Function &F : M) {
      // No other file can name a static function.
      if (F.hasLocalLinkage())
        continue;
      if (isAddressTaken(F))
        Found.Taken.push_back(F.getName().str());
      if (F.isWeakForLinker() && File.prevails(F))
        Found.Shared.push_back(F.getName().str());
    }
    return Error::success();
  }

  Error merge(ArrayRef<FileFacts> Files, ProgramFacts &Program) override {
    for (auto [Index, File] : enumerate(Files)) {
      for (const std::string &Name : File.Taken)
        Program.Takers[Name][Index] = File.Source;
      for (const std::string &Name : File.Shared)
        Program.Homes[Name] = Index;
    }
    return Error::success();
  }

  void print(const ProgramFacts &Program, raw_ostream &OS) const override {
    for (const auto &[Name, Takers] : Program.Takers)
      for (const auto &[Index, Source] : Takers)
        OS << Name << " is taken in " << Index << ' ' << Source << '\n';
    for (const auto &[Name, Index] : Program.Homes)
      OS << Name << " lives in " << Index << '\n';
  }

  Error transform(Module &M, const LinkedFile &File,
                  const ProgramFacts &Program) const override {
    addCarriedKind(M, TagKind);
    LLVMContext &Ctx = M.getContext();
    for (Function &F : M) {
      unsigned Home = homeOf(Program, F, File);
      for (Instruction &I : instructions(F)) {
        auto *Call = dyn_cast<CallBase>(&I);
        auto *Callee =
            Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
        if (!Callee)
          continue;
        if (const std::string *Taker = findOtherTaker(Program, *Callee, Home))
          I.setMetadata(TagKind,
                        MDNode::get(Ctx, {MDString::get(Ctx, Callee->getName()),
                                          MDString::get(Ctx, *Taker)}));
      }
    }
    return Error::success();
  }
};

RegisterWholeProgramPass Register("address-taken", [] {
  return std::make_unique<AddressTaken>();
});

} // namespace

// --load-pass-plugin asks for this, even of a plugin with no ordinary pass.
extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "AddressTaken", "1", [](PassBuilder &) {}};
}
