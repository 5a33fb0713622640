//===- ReviewedCodeGenPasses.cpp - Reviews of legacy passes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ReviewedPasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"

using namespace llvm;
using namespace llvm::carry;

// The classes of these passes are private. The tests named reviewed.test check
// that `llc` knows each name.

static constexpr StringLiteral KeepingClaims[] = {
    // On IR.
    "atomic-expand", "canon-freeze", "codegenprepare", "consthoist",
    "dwarf-eh-prepare", "expand-ir-insts", "expand-reductions",
    "hardware-loops", "indirectbr-expand", "interleaved-access", "iv-users",
    "lcssa", "loop-reduce", "loop-simplify", "loop-term-fold",
    "partially-inline-libcalls", "pre-isel-intrinsic-lowering",
    "replace-with-veclib", "scalarize-masked-mem-intrin", "select-optimize",
    "simplifycfg", "type-promotion", "unreachableblockelim", "verify",
    "x86-partial-reduction",
    // On machine code.
    "block-placement", "branch-folder", "break-false-deps", "detect-dead-lanes",
    "early-ifcvt", "early-machinelicm", "early-tailduplication",
    "finalize-isel", "greedy", "instruction-select", "legalizer", "localizer",
    "localstackalloc", "lrshrink", "machine-combiner", "machine-cp",
    "machine-cse", "machine-sink", "machinelicm", "opt-phis", "peephole-opt",
    "post-RA-sched", "postrapseudos", "processimpdefs", "regallocbasic",
    "regallocfast", "regbankselect", "register-coalescer",
    "rename-independent-subregs", "stack-coloring", "stack-slot-coloring",
    "tailduplication", "twoaddressinstruction", "unreachable-mbb-elimination",
    "virtregrewriter", "x86-avoid-sfb", "x86-cf-opt", "x86-cmov-conversion",
    "x86-compress-evex", "x86-domain-reassignment", "x86-execution-domain-fix",
    "x86-expand-pseudo", "x86-fixup-bw-insts", "x86-fixup-inst-tuning",
    "x86-fixup-setcc", "x86-fixup-vector-constants", "x86-flags-copy-lowering",
    "x86-fp-stackifier", "x86-optimize-leas"};

static constexpr StringLiteral AddingCode[] = {
    "gc-lowering",      "global-merge-func",        "hardware-loops",
    "jmc-instrumenter", "lower-global-dtors",       "post-inline-ee-instrument",
    "safe-stack",       "shadow-stack-gc-lowering", "sjlj-eh-prepare",
    "stack-protector",  "win-eh-prepare",           "x86-lower-amx-type",
    "x86-winehstate"};

// Of the names that one line has. On another they match no pass.
static constexpr StringLiteral KeepingClaimsOn22[] = {
    "callbrprepare", "expand-memcmp", "mergeicmps", "prologepilog"};
static constexpr StringLiteral KeepingClaimsOn23[] = {"inline-asm-prepare",
                                                      "prolog-epilog"};
static constexpr StringLiteral AddingCodeOn22[] = {"callbrprepare"};
static constexpr StringLiteral AddingCodeOn23[] = {"inline-asm-prepare"};

// Of the targets that the default build lacks.
static constexpr StringLiteral KeepingClaimsElsewhere[] = {
    "mve-tail-predication", "riscv-merge-base-offset", "riscv-opt-w-instrs"};

static constexpr StringLiteral AddingCodeElsewhere[] = {
    "Arm64ECCallLowering", "aarch64-promote-const", "aarch64-stack-tagging",
    "riscv-promote-const"};

static constexpr StringLiteral AddingCodeElsewhereOn22[] = {"aarch64-sme-abi"};

Review carry::reviewOf(const Pass &P) {
  static const StringMap<Review> Reviews = [] {
    StringMap<Review> All;
    for (StringRef Name :
         concat<const StringLiteral>(KeepingClaims, KeepingClaimsOn22,
                                     KeepingClaimsOn23, KeepingClaimsElsewhere))
      All[Name].KeepsClaims = true;
    for (StringRef Name : concat<const StringLiteral>(
             AddingCode, AddingCodeOn22, AddingCodeOn23, AddingCodeElsewhere,
             AddingCodeElsewhereOn22))
      All[Name].AddsCode = true;
    return All;
  }();
  const PassInfo *Info = Pass::lookupPassInfo(P.getPassID());
  return Info ? Reviews.lookup(Info->getPassArgument()) : Review();
}
