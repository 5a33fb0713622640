//===- StableIDs.cpp - The assign-ids pass --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"

using namespace llvm;

void carry::registerStableIDs(PassBuilder &PB) {}
