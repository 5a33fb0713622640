//===- MissingTarget.cpp - A target that was not built --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Throughline/Core/MissingTarget.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

/// The experimental targets need more than `--target`, and are left out.
static StringRef folderOf(Triple::ArchType Arch) {
  if (Arch == Triple::msp430)
    return "MSP430";
  return StringSwitch<StringRef>(Triple::getArchTypePrefix(Arch))
      .Case("aarch64", "AArch64")
      .Cases({"amdgcn", "r600"}, "AMDGPU")
      .Case("arm", "ARM")
      .Case("avr", "AVR")
      .Case("bpf", "BPF")
      .Case("hexagon", "Hexagon")
      .Case("lanai", "Lanai")
      .Case("loongarch", "LoongArch")
      .Case("mips", "Mips")
      .Case("nvvm", "NVPTX")
      .Case("ppc", "PowerPC")
      .Case("riscv", "RISCV")
      .Case("s390", "SystemZ")
      .Case("sparc", "Sparc")
      .Case("spv", "SPIRV")
      .Case("ve", "VE")
      .Case("wasm", "WebAssembly")
      .Case("xcore", "XCore")
      .Default("");
}

std::string carry::adviceOnMissingTarget(Triple::ArchType Arch) {
  StringRef Folder = folderOf(Arch);
  // Then it is the program that has not registered it.
#define LLVM_TARGET(Built)                                                     \
  if (Folder == #Built)                                                        \
    return "";
#include "llvm/Config/Targets.def"
  if (Folder.empty())
    return "";
  return ("\nThis build lacks the target " + Folder +
          ". To add it, run `cargo xtask build-llvm --target " + Folder +
          "`, and give `prefix` the same flag.")
      .str();
}
