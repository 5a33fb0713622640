//===- SourceTags.cpp - Tags from macros and pragmas ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"

using namespace llvm;

void carry::registerSourceTags(PassBuilder &PB) {}
