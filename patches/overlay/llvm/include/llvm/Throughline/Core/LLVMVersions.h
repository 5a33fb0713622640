//===- LLVMVersions.h - What differs between the lines ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One overlay serves every line, and only this file tests LLVM's version. Most
/// helpers are templates, so that each line compiles only its own branch.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_THROUGHLINE_CORE_LLVMVERSIONS_H
#define LLVM_THROUGHLINE_CORE_LLVMVERSIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR < 23
#define THROUGHLINE_EXPAND_MEMCMP_H "llvm/CodeGen/ExpandMemCmp.h"
#else
#include "llvm/Transforms/Utils/AssignGUID.h"
#define THROUGHLINE_EXPAND_MEMCMP_H "llvm/Transforms/Scalar/ExpandMemCmp.h"
#endif

namespace llvm {
class Module;
} // namespace llvm

namespace llvm::carry::versions {

constexpr bool Before23 = LLVM_VERSION_MAJOR < 23;

/// Whether \p Key marks a free bucket of a hash table, and points to nothing.
template <typename DenseMapInfoT, typename T> bool isFreeBucket(const T *Key) {
  if constexpr (Before23)
    return Key == DenseMapInfoT::getEmptyKey() ||
           Key == DenseMapInfoT::getTombstoneKey();
  else
    return false;
}

template <typename BumpPtrAllocatorT>
bool mayBeInUse(const BumpPtrAllocatorT &Arena) {
  if constexpr (Before23)
    return Arena.getBytesAllocated();
  else
    return Arena.GetNumSlabs();
}

template <typename AsmPrinterT> const auto &asmInfo(const AsmPrinterT &AP) {
  if constexpr (Before23)
    return *AP.MAI;
  else
    return AP.MAI;
}

template <typename DataExtractorT>
DataExtractorT extractorOf(StringRef Bytes, bool IsLittleEndian) {
  if constexpr (Before23)
    return DataExtractorT(Bytes, IsLittleEndian, /*AddressSize=*/0);
  else
    return DataExtractorT(Bytes, IsLittleEndian);
}

/// Null for a block that is half built or half taken apart.
template <typename BasicBlockT> auto *terminatorOrNull(BasicBlockT &BB) {
  if constexpr (Before23)
    return BB.getTerminator();
  else
    return BB.getTerminatorOrNull();
}

/// From 23 on, a summary needs a stored GUID for each global.
inline void assignGUIDs([[maybe_unused]] Module &M) {
#if LLVM_VERSION_MAJOR >= 23
  AssignGUIDPass::runOnModule(M);
#endif
}

/// The operand of a `SUBREG_TO_REG` that it widens.
constexpr unsigned WidenedOperand = Before23 ? 2 : 1;

/// Adds to a new `SUBREG_TO_REG` what comes before that operand.
template <typename MachineInstrBuilderT>
MachineInstrBuilderT beginWidening(MachineInstrBuilderT MI) {
  return Before23 ? MI.addImm(0) : MI;
}

template <typename VPlanT> unsigned unrollFactor(const VPlanT &Plan) {
  if constexpr (Before23)
    return Plan.getUF();
  else
    return Plan.getConcreteUF();
}

/// The operand of a `ComputeReductionResult` that is the first partial result.
constexpr unsigned FirstReducedPart = Before23 ? 1 : 0;

template <typename LTOConfigT> const auto &pluginFiles(const LTOConfigT &Conf) {
  if constexpr (Before23)
    return Conf.PassPlugins;
  else
    return Conf.PassPluginFilenames;
}

/// What this line calls a code generation pass that a plugin names as on 22.
inline StringRef passName(StringRef Name) {
  return !Before23 && Name == "prologepilog" ? "prolog-epilog" : Name;
}

/// Before, code generation merged comparisons into `memcmp`, and expanded that.
constexpr bool OptimizerExpandsMemCmp = !Before23;

/// From 0 to 3.
template <typename OptimizationLevelT>
unsigned speedLevel(OptimizationLevelT Level) {
  if constexpr (Before23)
    return Level.getSpeedupLevel();
  else
    return unsigned(Level);
}

/// That of -Os, or of -Oz. From 23 on, only a function's attributes tell those
/// from -O2.
template <typename OptimizationLevelT>
OptimizationLevelT sizeLevel(bool IsSmallest) {
  if constexpr (Before23)
    return IsSmallest ? OptimizationLevelT::Oz : OptimizationLevelT::Os;
  else
    return OptimizationLevelT::O2;
}

template <typename TargetOptionsT> auto &stackUsageFile(TargetOptionsT &TO) {
  if constexpr (Before23)
    return TO.StackUsageOutput;
  else
    return TO.StackUsageFile;
}

/// From 23 on, only an instruction's own flags say this.
template <typename TargetOptionsT>
void assumeFiniteMath(TargetOptionsT &TO, bool NoInfinities, bool NoNaNs) {
  if constexpr (Before23) {
    TO.NoInfsFPMath = NoInfinities;
    TO.NoNaNsFPMath = NoNaNs;
  }
}

} // namespace llvm::carry::versions

#endif // LLVM_THROUGHLINE_CORE_LLVMVERSIONS_H
