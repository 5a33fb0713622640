//===- FoldedTags.h - Tags of identical code --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLD_ELF_FOLDEDTAGS_H
#define LLD_ELF_FOLDEDTAGS_H

#include "lld/Common/LLVM.h"

namespace lld::elf {

struct Ctx;
class InputSection;

/// Before \p Copies become one section: keeps the records of all, and voids
/// each claim that one of them lacks.
template <class ELFT> void foldTags(Ctx &, ArrayRef<InputSection *> Copies);

} // namespace lld::elf

#endif // LLD_ELF_FOLDEDTAGS_H
