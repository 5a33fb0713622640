//===- ReviewedOptimizerPasses.cpp - Reviews of the optimizer's -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Propagation/ReviewedPasses.h"
#include "PassNames.h"
#include "llvm/CodeGen/HardwareLoops.h"
#include "llvm/CodeGen/SafeStack.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Throughline/Core/LLVMVersions.h"
#include "llvm/Transforms/AggressiveInstCombine/AggressiveInstCombine.h"
#include "llvm/Transforms/Coroutines/CoroConditionalWrapper.h"
#include "llvm/Transforms/HipStdPar/HipStdPar.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/ArgumentPromotion.h"
#include "llvm/Transforms/IPO/BlockExtractor.h"
#include "llvm/Transforms/IPO/ConstantMerge.h"
#include "llvm/Transforms/IPO/CrossDSOCFI.h"
#include "llvm/Transforms/IPO/DeadArgumentElimination.h"
#include "llvm/Transforms/IPO/ExpandVariadics.h"
#include "llvm/Transforms/IPO/FunctionAttrs.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/GlobalOpt.h"
#include "llvm/Transforms/IPO/HotColdSplitting.h"
#include "llvm/Transforms/IPO/IROutliner.h"
#include "llvm/Transforms/IPO/Inliner.h"
#include "llvm/Transforms/IPO/LoopExtractor.h"
#include "llvm/Transforms/IPO/LowerTypeTests.h"
#include "llvm/Transforms/IPO/MergeFunctions.h"
#include "llvm/Transforms/IPO/ModuleInliner.h"
#include "llvm/Transforms/IPO/OpenMPOpt.h"
#include "llvm/Transforms/IPO/PartialInlining.h"
#include "llvm/Transforms/IPO/SCCP.h"
#include "llvm/Transforms/IPO/SampleProfileProbe.h"
#include "llvm/Transforms/IPO/WholeProgramDevirt.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Instrumentation/AddressSanitizer.h"
#include "llvm/Transforms/Instrumentation/BoundsChecking.h"
#include "llvm/Transforms/Instrumentation/DataFlowSanitizer.h"
#include "llvm/Transforms/Instrumentation/GCOVProfiler.h"
#include "llvm/Transforms/Instrumentation/HWAddressSanitizer.h"
#include "llvm/Transforms/Instrumentation/InstrProfiling.h"
#include "llvm/Transforms/Instrumentation/KCFI.h"
#include "llvm/Transforms/Instrumentation/MemProfInstrumentation.h"
#include "llvm/Transforms/Instrumentation/MemorySanitizer.h"
#include "llvm/Transforms/Instrumentation/NumericalStabilitySanitizer.h"
#include "llvm/Transforms/Instrumentation/PGOCtxProfLowering.h"
#include "llvm/Transforms/Instrumentation/PGOInstrumentation.h"
#include "llvm/Transforms/Instrumentation/RealtimeSanitizer.h"
#include "llvm/Transforms/Instrumentation/SanitizerCoverage.h"
#include "llvm/Transforms/Instrumentation/ThreadSanitizer.h"
#include "llvm/Transforms/Instrumentation/TypeSanitizer.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/AlignmentFromAssumptions.h"
#include "llvm/Transforms/Scalar/AnnotationRemarks.h"
#include "llvm/Transforms/Scalar/BDCE.h"
#include "llvm/Transforms/Scalar/CallSiteSplitting.h"
#include "llvm/Transforms/Scalar/ConstraintElimination.h"
#include "llvm/Transforms/Scalar/CorrelatedValuePropagation.h"
#include "llvm/Transforms/Scalar/DCE.h"
#include "llvm/Transforms/Scalar/DFAJumpThreading.h"
#include "llvm/Transforms/Scalar/DeadStoreElimination.h"
#include "llvm/Transforms/Scalar/DivRemPairs.h"
#include "llvm/Transforms/Scalar/DropUnnecessaryAssumes.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/Float2Int.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/IndVarSimplify.h"
#include "llvm/Transforms/Scalar/InferAlignment.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/JumpTableToSwitch.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopDataPrefetch.h"
#include "llvm/Transforms/Scalar/LoopDeletion.h"
#include "llvm/Transforms/Scalar/LoopDistribute.h"
#include "llvm/Transforms/Scalar/LoopIdiomRecognize.h"
#include "llvm/Transforms/Scalar/LoopInstSimplify.h"
#include "llvm/Transforms/Scalar/LoopInterchange.h"
#include "llvm/Transforms/Scalar/LoopLoadElimination.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/LoopSimplifyCFG.h"
#include "llvm/Transforms/Scalar/LoopSink.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/LowerConstantIntrinsics.h"
#include "llvm/Transforms/Scalar/LowerExpectIntrinsic.h"
#include "llvm/Transforms/Scalar/MemCpyOptimizer.h"
#include "llvm/Transforms/Scalar/MergeICmps.h"
#include "llvm/Transforms/Scalar/MergedLoadStoreMotion.h"
#include "llvm/Transforms/Scalar/PlaceSafepoints.h"
#include "llvm/Transforms/Scalar/Reassociate.h"
#include "llvm/Transforms/Scalar/Reg2Mem.h"
#include "llvm/Transforms/Scalar/SCCP.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimpleLoopUnswitch.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Scalar/TailRecursionElimination.h"
#include "llvm/Transforms/Utils/EntryExitInstrumenter.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LibCallsShrinkWrap.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LowerGlobalDtors.h"
#include "llvm/Transforms/Utils/LowerIFunc.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"
#include "llvm/Transforms/Utils/RelLookupTableConverter.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"
#include "llvm/Transforms/Vectorize/VectorCombine.h"
#include THROUGHLINE_EXPAND_MEMCMP_H

using namespace llvm;
using namespace llvm::carry;

Review carry::reviewOf(StringRef ClassName) {
  Review Found;
  Found.KeepsClaims = isOneOf<
      ADCEPass, AggressiveInstCombinePass, InstrProfilingLoweringPass,
      AlignmentFromAssumptionsPass, AlwaysInlinerPass, AnnotationRemarksPass,
      ArgumentPromotionPass, BDCEPass, CallSiteSplittingPass, ConstantMergePass,
      ConstraintEliminationPass, CoroConditionalWrapper,
      CorrelatedValuePropagationPass, DCEPass, DeadArgumentEliminationPass,
      DFAJumpThreadingPass, DivRemPairsPass, DropUnnecessaryAssumesPass,
      DSEPass, EarlyCSEPass, Float2IntPass, GlobalDCEPass, GlobalOptPass,
      GVNPass, IndVarSimplifyPass, InferAlignmentPass, InlinerPass,
      InstCombinePass, InstSimplifyPass, IPSCCPPass, JumpTableToSwitchPass,
      JumpThreadingPass, LCSSAPass, LibCallsShrinkWrapPass, LICMPass,
      LoopDeletionPass, LoopDistributePass, LoopFullUnrollPass,
      LoopIdiomRecognizePass, LoopInstSimplifyPass, LoopInterchangePass,
      LoopLoadEliminationPass, LoopRotatePass, LoopSimplifyCFGPass,
      LoopSimplifyPass, LoopSinkPass, LoopUnrollPass, LoopVectorizePass,
      LowerConstantIntrinsicsPass, LowerExpectIntrinsicPass, MemCpyOptPass,
      MergedLoadStoreMotionPass, MergeFunctionsPass, ModuleInlinerPass,
      ModuleInlinerWrapperPass, PostOrderFunctionAttrsPass, PromotePass,
      ReassociatePass, RelLookupTableConverterPass, SCCPPass,
      SimpleLoopUnswitchPass, SimplifyCFGPass, SLPVectorizerPass, SROAPass,
      TailCallElimPass, VectorCombinePass, VerifierPass>(ClassName);
  if (versions::OptimizerExpandsMemCmp)
    Found.KeepsClaims |= isOneOf<ExpandMemCmpPass, MergeICmpsPass>(ClassName);
  Found.AddsCode =
      isOneOf<AddressSanitizerPass, BlockExtractorPass, BoundsCheckingPass,
              CrossDSOCFIPass, DataFlowSanitizerPass, EntryExitInstrumenterPass,
              ExpandVariadicsPass, GCOVProfilerPass, HardwareLoopsPass,
              HipStdParAcceleratorCodeSelectionPass, HotColdSplittingPass,
              HWAddressSanitizerPass, InstrProfilingLoweringPass,
              IROutlinerPass, KCFIPass, LoopDataPrefetchPass, LoopExtractorPass,
              LowerGlobalDtorsPass, LowerIFuncPass, LowerTypeTestsPass,
              MemorySanitizerPass, MemProfilerPass, MergeFunctionsPass,
              NumericalStabilitySanitizerPass, OpenMPOptCGSCCPass,
              OpenMPOptPass, PartialInlinerPass, PGOCtxProfLoweringPass,
              PGOInstrumentationGen, PlaceSafepointsPass, RealtimeSanitizerPass,
              RegToMemPass, SafeStackPass, SampleProfileProbePass,
              SanitizerCoveragePass, StackProtectorPass, ThreadSanitizerPass,
              TypeSanitizerPass, WholeProgramDevirtPass>(ClassName);
  return Found;
}
