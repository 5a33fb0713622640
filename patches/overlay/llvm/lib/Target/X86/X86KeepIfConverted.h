//===- X86KeepIfConverted.h - No new branches -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_X86_X86KEEPIFCONVERTED_H
#define LLVM_LIB_TARGET_X86_X86KEEPIFCONVERTED_H

namespace llvm {

class FunctionPass;
class PassRegistry;

/// Keeps X86's lowering from making branches in an if-converted loop. It runs
/// between instruction selection and the custom inserters, and changes no edge.
FunctionPass *createX86KeepIfConvertedPass();
void initializeX86KeepIfConvertedPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_X86_X86KEEPIFCONVERTED_H
