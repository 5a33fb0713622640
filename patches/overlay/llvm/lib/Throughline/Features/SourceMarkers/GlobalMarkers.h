//===- GlobalMarkers.h - Tags of functions and globals ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_GLOBALMARKERS_H
#define LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_GLOBALMARKERS_H

namespace llvm {
class Module;

namespace carry {

/// Turns the markers in `llvm.global.annotations` into attachments, and takes
/// them out. Returns whether there were any.
bool lowerGlobalMarkers(Module &M);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_FEATURES_SOURCEMARKERS_GLOBALMARKERS_H
