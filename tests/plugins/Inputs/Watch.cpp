// Reports where its passes and its hook run.

#include "llvm/CodeGen/AsmPrinterHook.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/PluginPasses.h"
#include "llvm/CodeGen/TagIndex.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace {
cl::opt<std::string> Neighbour("watch-beside", cl::init("prologepilog"));

struct Watch : MachineFunctionPass {
  static inline char ID = 0;
  StringRef Place;
  explicit Watch(StringRef Place) : MachineFunctionPass(ID), Place(Place) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    bool HasFrame = MF.front().front().getFlag(MachineInstr::FrameSetup);
    TagIndex Index(MF);
    errs() << Place << ": " << (HasFrame ? "frame" : "no frame") << ", "
           << Index.find("a", nullptr, InstrClass::Call).size() << " call, "
           << Index.find("a", nullptr, InstrClass::Store).size() << " store, "
           << Index.find("none").size() << " of no kind\n";
    return false;
  }
};

struct Fence : AsmPrinterHook {
  AsmPrinter &AP;
  explicit Fence(AsmPrinter &AP) : AP(AP) {}

  void beginFunction(const MachineFunction &MF) override {
    errs() << "emitting " << MF.getName() << '\n';
  }
  void beginInstruction(const MachineInstr &MI) override {
    if (MI.isCall() && MI.getTags().contains("a"))
      AP.emitInt8(0x90);
  }
  void endInstruction(const MachineInstr &MI) override { beginInstruction(MI); }
};

RegisterTargetPassConfigCallback Passes([](TargetMachine &,
                                           legacy::PassManagerBase &,
                                           TargetPassConfig *Config) {
  insertPassLast(*Config, [] { return new Watch("last"); });
  insertPassAfter(*Config, Neighbour, [] { return new Watch("after"); });
  insertPassBefore(*Config, Neighbour, [] { return new Watch("before"); });
});

RegisterAsmPrinterHook Hook([](AsmPrinter &AP) {
  return std::make_unique<Fence>(AP);
});
} // namespace
