//===- Registrations.h - Callbacks of plugins -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_REGISTRATIONS_H
#define LLVM_LIB_THROUGHLINE_CORE_REGISTRATIONS_H

#include "llvm/ADT/STLExtras.h"
#include <mutex>
#include <vector>

namespace llvm {

/// The live objects of one registration class, in the order of their making.
/// One back end may load a plugin while another, on its own thread, reads this.
template <typename Registration> class Registrations {
  std::mutex Lock;
  std::vector<const Registration *> Live;

public:
  void add(const Registration *R) {
    std::lock_guard Guard(Lock);
    Live.push_back(R);
  }
  void remove(const Registration *R) {
    std::lock_guard Guard(Lock);
    erase(Live, R);
  }
  std::vector<const Registration *> snapshot() {
    std::lock_guard Guard(Lock);
    return Live;
  }
};

} // namespace llvm

#endif // LLVM_LIB_THROUGHLINE_CORE_REGISTRATIONS_H
