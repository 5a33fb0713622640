//===- Registration.h - What each feature adds to a PassBuilder -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_PASSES_TAGS_REGISTRATION_H
#define LLVM_LIB_PASSES_TAGS_REGISTRATION_H

namespace llvm {

class PassBuilder;
class PassInstrumentationCallbacks;

namespace carry {

void registerSourceTags(PassBuilder &PB);
void registerStableIDs(PassBuilder &PB);
void trackOptimizer(PassInstrumentationCallbacks &Callbacks);

} // namespace carry
} // namespace llvm

#endif // LLVM_LIB_PASSES_TAGS_REGISTRATION_H
