//===- ReportedPasses.h - Passes that the tracker is told of ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_REPORTEDPASSES_H
#define LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_REPORTEDPASSES_H

namespace llvm::carry {

/// How many are running on this thread. One may have no run, since a kind
/// counts only from the next module pass on.
unsigned &numReportedPasses();

} // namespace llvm::carry

#endif // LLVM_LIB_THROUGHLINE_CORE_PROPAGATION_IR_REPORTEDPASSES_H
