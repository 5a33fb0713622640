//===- ClangOptions.cpp - The options of a clang job ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ClangOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/Twine.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Throughline/Core/LLVMVersions.h"

using namespace llvm;
using namespace llvm::carry;

ClangOptions::ClangOptions(ArrayRef<std::string> Words) {
  for (StringRef Word : Words)
    All.push_back(Word.split(' '));
}

SmallVector<StringRef, 1>
ClangOptions::values(ArrayRef<StringRef> Names) const {
  SmallVector<StringRef, 1> Values;
  for (auto [Name, Value] : All)
    if (is_contained(Names, Name))
      Values.push_back(Value);
  return Values;
}

StringRef ClangOptions::last(StringRef Name, StringRef Default) const {
  return has(Name) ? values(Name).back() : Default;
}

unsigned ClangOptions::number(StringRef Name) const {
  unsigned Number = 0;
  last(Name).getAsInteger(0, Number);
  return Number;
}

bool ClangOptions::isOn(StringRef Name, bool Default) const {
  std::string On = ("f" + Name).str(), Off = ("fno-" + Name).str();
  for (auto [Given, Value] : reverse(All))
    if (Given == On || Given == Off)
      return Given == On;
  return Default;
}

OptimizationLevel ClangOptions::level() const {
  return StringSwitch<OptimizationLevel>(last("O", "0"))
      .Case("0", OptimizationLevel::O0)
      .Cases({"", "1", "g"}, OptimizationLevel::O1)
      .Case("2", OptimizationLevel::O2)
      .Case("s", versions::sizeLevel<OptimizationLevel>(false))
      .Case("z", versions::sizeLevel<OptimizationLevel>(true))
      .Default(OptimizationLevel::O3);
}

/// The front end has refused any other value than these.
template <typename T>
static T choose(StringRef Value, T Default,
                std::initializer_list<std::pair<StringRef, T>> Choices) {
  for (auto [Name, Choice] : Choices)
    if (Name == Value)
      return Choice;
  return Default;
}

static void setAssemblerOptions(MCTargetOptions &MC, const ClangOptions &O) {
  MC.ABIName = O.last("target-abi");
  MC.AsmVerbose = !O.has("fno-verbose-asm");
  MC.CompressDebugSections =
      choose(O.last("compress-debug-sections="), DebugCompressionType::None,
             {{"zlib", DebugCompressionType::Zlib},
              {"zstd", DebugCompressionType::Zstd}});
  MC.Crel = O.has("crel");
  MC.Dwarf64 = O.has("gdwarf64");
  MC.EmitDwarfUnwind =
      choose(O.last("femit-dwarf-unwind="), EmitDwarfUnwindType::Default,
             {{"always", EmitDwarfUnwindType::Always},
              {"no-compact-unwind", EmitDwarfUnwindType::NoCompactUnwind}});
  MC.EmitSFrameUnwind = O.has("gsframe");
  for (StringRef Folder : O.values({"I", "iquote", "isystem"}))
    MC.IASSearchPaths.push_back(Folder.str());
  MC.ImplicitMapSyms = O.has("mmapsyms=implicit");
  MC.MCFatalWarnings = O.has("massembler-fatal-warnings");
  MC.MCIncrementalLinkerCompatible = O.has("mincremental-linker-compatible");
  MC.MCNoExecStack = O.has("mnoexecstack");
  MC.MCNoWarn = O.has("massembler-no-warn");
  MC.MCRelaxAll = O.has("mrelax-all");
  MC.MCSaveTempLabels = O.has("msave-temp-labels");
  MC.MCUseDwarfDirectory = O.has("fno-dwarf-directory-asm")
                               ? MCTargetOptions::DisableDwarfDirectory
                               : MCTargetOptions::EnableDwarfDirectory;
  if (O.has("output-asm-variant="))
    MC.OutputAsmVariant = O.number("output-asm-variant=");
  MC.PreserveAsmComments = !O.has("fno-preserve-as-comments");
  MC.SplitDwarfFile = O.last("split-dwarf-file");
  MC.X86RelaxRelocations = !O.has("mrelax-relocations=no");
}

static void setSectionOptions(TargetOptions &TO, const ClangOptions &O) {
  TO.BBAddrMap = O.has("fbasic-block-address-map");
  TO.DataSections = O.has("fdata-sections");
  TO.EmitAddrsig = O.has("faddrsig");
  TO.EmitCallGraphSection = O.has("fexperimental-call-graph-section");
  TO.EmitStackSizeSection = O.has("fstack-size-section");
  TO.EnableMachineFunctionSplitter = O.has("fsplit-machine-functions");
  TO.EnableStaticDataPartitioning = O.has("fpartition-static-data-sections");
  TO.FunctionSections = O.has("ffunction-sections");
  TO.NoZerosInBSS = O.has("fno-zero-initialized-in-bss");
  TO.SeparateNamedSections = O.has("fseparate-named-sections");
  TO.UniqueBasicBlockSectionNames = O.has("funique-basic-block-section-names");
  TO.UniqueSectionNames = !O.has("fno-unique-section-names");
  TO.UseInitArray = !O.has("fno-use-init-array");
  TO.XRayFunctionIndex = !O.has("fno-xray-function-index");
}

static void setDebugOptions(TargetOptions &TO, const ClangOptions &O,
                            const Triple &T) {
  TO.DebugStrictDwarf = O.has("gstrict-dwarf");
  TO.DebuggerTuning = choose(O.last("debugger-tuning="), DebuggerKind::Default,
                             {{"gdb", DebuggerKind::GDB},
                              {"lldb", DebuggerKind::LLDB},
                              {"sce", DebuggerKind::SCE},
                              {"dbx", DebuggerKind::DBX}});
  bool HasVariables = !O.last("debug-info-kind=", "line-").starts_with("line-");
  bool KnowsEntryValues = T.isX86() || T.getArch() == Triple::aarch64 ||
                          T.isARM() || T.isMIPS() || T.isRISCV();
  TO.EmitCallSiteInfo =
      HasVariables && KnowsEntryValues && O.level() != OptimizationLevel::O0;
  TO.ForceDwarfFrameSection = O.has("fforce-dwarf-frame");
  versions::stackUsageFile(TO) = O.last("stack-usage-file");
}

static void setCodeOptions(TargetOptions &TO, const ClangOptions &O) {
  bool IsFast = O.has("ffast-math");
  TO.AllowFPOpFusion = O.last("ffp-contract=", IsFast ? "fast" : "") == "fast"
                           ? FPOpFusion::Fast
                           : FPOpFusion::Standard;
  versions::assumeFiniteMath(TO, IsFast || O.has("menable-no-infs"),
                             IsFast || O.has("menable-no-nans"));
  TO.FloatABIType = choose(O.last("mfloat-abi"), FloatABI::Default,
                           {{"soft", FloatABI::Soft},
                            {"softfp", FloatABI::Soft},
                            {"hard", FloatABI::Hard}});
  TO.VecLib = choose(O.last("fveclib="), VectorLibrary::NoLibrary,
                     {{"Accelerate", VectorLibrary::Accelerate},
                      {"AMDLIBM", VectorLibrary::AMDLIBM},
                      {"ArmPL", VectorLibrary::ArmPL},
                      {"Darwin_libsystem_m", VectorLibrary::DarwinLibSystemM},
                      {"libmvec", VectorLibrary::LIBMVEC},
                      {"MASSV", VectorLibrary::MASSV},
                      {"SLEEF", VectorLibrary::SLEEFGNUABI},
                      {"SVML", VectorLibrary::SVML}});

  TO.BinutilsVersion =
      TargetMachine::parseBinutilsVersion(O.last("fbinutils-version="));
  TO.DisableIntegratedAS = !O.isOn("integrated-as", true);
  TO.EABIVersion =
      choose(O.last("meabi"), EABI::Default,
             {{"4", EABI::EABI4}, {"5", EABI::EABI5}, {"gnu", EABI::GNU}});
  TO.EmulatedTLS = O.has("femulated-tls");
  TO.EnableTLSDESC = O.has("enable-tlsdesc");
  TO.ExceptionModel = choose(O.last("exception-model"), ExceptionHandling::None,
                             {{"dwarf", ExceptionHandling::DwarfCFI},
                              {"seh", ExceptionHandling::WinEH},
                              {"sjlj", ExceptionHandling::SjLj},
                              {"wasm", ExceptionHandling::Wasm}});
  TO.Hotpatch = O.has("fms-hotpatch");
  TO.JMCInstrument = O.has("fjmc");
  TO.LoopAlignment = O.number("falign-loops=");
  TO.TLSSize = O.number("mtls-size=");
  TO.ThreadModel = O.last("mthread-model") == "single" ? ThreadModel::Single
                                                       : ThreadModel::POSIX;
}

static Error setBlockSections(TargetOptions &TO, StringRef Which) {
  TO.BBSections =
      Which == "all" ? BasicBlockSection::All : BasicBlockSection::None;
  if (!Which.consume_front("list="))
    return Error::success();
  auto List = MemoryBuffer::getFile(Which);
  if (!List)
    return createFileError(Which, List.getError());
  TO.BBSections = BasicBlockSection::List;
  TO.BBSectionsFuncListBuf = std::move(*List);
  return Error::success();
}

Expected<std::unique_ptr<TargetMachine>>
carry::createTargetMachine(const ClangOptions &O, const Triple &T) {
  std::string Why;
  const Target *Found = TargetRegistry::lookupTarget(T, Why);
  if (!Found)
    return createStringError(Why);
  TargetOptions TO;
  setAssemblerOptions(TO.MCOptions, O);
  setSectionOptions(TO, O);
  setDebugOptions(TO, O, T);
  setCodeOptions(TO, O);
  if (Error E = setBlockSections(TO, O.last("fbasic-block-sections=")))
    return std::move(E);

  Reloc::Model Relocations = choose(O.last("mrelocation-model"), Reloc::PIC_,
                                    {{"static", Reloc::Static},
                                     {"dynamic-no-pic", Reloc::DynamicNoPIC},
                                     {"ropi", Reloc::ROPI},
                                     {"rwpi", Reloc::RWPI},
                                     {"ropi-rwpi", Reloc::ROPI_RWPI}});
  auto Model =
      choose<std::optional<CodeModel::Model>>(O.last("mcmodel="), std::nullopt,
                                              {{"tiny", CodeModel::Tiny},
                                               {"small", CodeModel::Small},
                                               {"kernel", CodeModel::Kernel},
                                               {"medium", CodeModel::Medium},
                                               {"large", CodeModel::Large}});
  std::unique_ptr<TargetMachine> TM(Found->createTargetMachine(
      T, O.last("target-cpu"), join(O.values({"target-feature"}), ","), TO,
      Relocations, Model,
      *CodeGenOpt::getLevel(versions::speedLevel(O.level()))));
  TM->setLargeDataThreshold(O.number("mlarge-data-threshold="));
  return std::move(TM);
}
