//===- PluginPasses.h - Places for the passes of plugins --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_PLUGINPASSES_H
#define LLVM_CODEGEN_PLUGINPASSES_H

#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Throughline/Core/Hook.h"

namespace llvm {

using PassFactory = std::function<Pass *()>;

/// For a RegisterTargetPassConfigCallback. \p Name is as `-stop-after` takes
/// it. Each run of that pass gets a neighbour, and it is an error if there is
/// none.
void insertPassBefore(TargetPassConfig &Config, StringRef Name,
                      PassFactory Create);
void insertPassAfter(TargetPassConfig &Config, StringRef Name,
                     PassFactory Create);

/// After all other machine passes, so that it sees what is emitted.
void insertPassLast(TargetPassConfig &Config, PassFactory Create);

/// Spans the building of a pipeline, and holds what the plugins asked for.
class PluginPassScope {
public:
  enum class Place { Before, After, Last };

  PluginPassScope(TargetPassConfig &Config, carry::Hook H);
  PluginPassScope(const PluginPassScope &) = delete;
  ~PluginPassScope();

  static void request(TargetPassConfig &Config, Place Where, StringRef Name,
                      PassFactory Create);

  /// The new passes for one side of the pass \p Neighbour.
  static SmallVector<Pass *, 1> create(Place Where,
                                       AnalysisID Neighbour = nullptr);

private:
  struct Request {
    Place Where;
    std::string Name;
    PassFactory Create;
    bool IsPlaced = false;
  };

  TargetPassConfig &Config;
  SmallVector<Request, 2> Requests;
};

} // namespace llvm

#endif // LLVM_CODEGEN_PLUGINPASSES_H
