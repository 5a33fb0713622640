# The fork's own source. Each file joins the LLVM library whose code calls it.

set(throughline_root "${CMAKE_CURRENT_SOURCE_DIR}")

# Adds files of one folder, given without their suffix, to a library.
function(throughline_add library folder)
  if(NOT TARGET ${library})
    return()
  endif()
  list(TRANSFORM ARGN PREPEND "${throughline_root}/${folder}/" OUTPUT_VARIABLE files)
  list(TRANSFORM files APPEND .cpp)
  target_sources(${library} PRIVATE ${files})
  # Not for the whole library, so that upstream's files see no private header.
  set_source_files_properties(${files} TARGET_DIRECTORY ${library}
    PROPERTIES INCLUDE_DIRECTORIES "${throughline_root}")
endfunction()

throughline_add(LLVMSupport Core Hook)
throughline_add(LLVMCodeGen Core ForkVersion)
throughline_add(LLVMMC Core MissingTarget)

throughline_add(LLVMCore Core/Storage
  CarriedKinds Context GlobalTags KindTable NamedGlobals ParsedPhiFlags SetNodes Sets Store
  TagMetadata TagRewriter TagSet TagsC UpgradedCall VerifyTags)
throughline_add(LLVMCodeGen Core/Storage TagIndex)
throughline_add(LLVMMIRParser Core/Storage MIRTagParser)

throughline_add(LLVMCore Core/Audit
  BareAccessCheck DeadCodeProof GlobalTagAudit IRTagAudit PassExtent TagAudit TagAuditReport
  TagTrace)
throughline_add(LLVMCodeGen Core/Audit MachineTagAudit)

throughline_add(LLVMCore Core/Propagation/IR
  ClaimGuard GlobalTagHooks InlinedCall IRClaims IRPurposes IRRewriteHooks IRTagErasure
  IRTagHooks IRTagReplacement IRTagTracker LegacyFunctionRun NoMerge SameAccess TrackedRun
  UntrackedPass)
throughline_add(LLVMCore Core/Propagation ReviewedCodeGenPasses)
throughline_add(LLVMPasses Core/Propagation/IR ReviewedOptimizerPasses TrackOptimizer)
throughline_add(LLVMVectorize Core/Propagation/IR RecipeTags)
throughline_add(LLVMSelectionDAG Core/Propagation/DAG
  DAGGraph DAGReplacement DAGTagHooks DAGTagTracker)
throughline_add(LLVMCodeGen Core/Propagation/Machine
  FastISelTags Footprint ISelTagHooks MachineClaimGuard MachineFusion MachineInstrTags
  MachineReasons MachineTagHeirs MachineTagHooks MachineTagScope MachineTagTracker MovedValues
  ValueGraph ValueSources)

throughline_add(LLVMAsmPrinter Core/Emission
  AsmPrinterHook ChunkWriter LoopRanges PackedRecords SectionLayout SharedSets TagComments
  TagEmitters TagSection TagSymbols TagValueTable)

throughline_add(LLVMCore Features ObservePasses OtherTags)
throughline_add(LLVMAsmPrinter Features NoteChunks)

throughline_add(LLVMCore Features/StableIDs
  AddedCode AssignStableIDs InlinedIDs StableIDRanges StableIDs)
throughline_add(LLVMPasses Features/StableIDs StableIDPasses)
throughline_add(LLVMAsmPrinter Features/StableIDs IDRangeNotes)

throughline_add(LLVMCore Features/Loops
  LoopTagHooks LoopTagMetadata LoopTagsC LoopTagTracker ReusedNodes)
throughline_add(LLVMAnalysis Features/Loops LoopTags)
throughline_add(LLVMVectorize Features/Loops VectorLoopTags)
throughline_add(LLVMCodeGen Features/Loops MachineLoopTags)
throughline_add(LLVMAsmPrinter Features/Loops LoopsInCode)

throughline_add(LLVMTransformUtils Features/IfConversion IfConversionRequest)
throughline_add(LLVMCodeGen Features/IfConversion
  ForcedIfConversion IfConversionPasses InstructionGuards LoopIteration MergeLoopBlocks
  PathPredicates)
throughline_add(LLVMX86CodeGen Features/IfConversion X86KeepIfConverted)
throughline_add(LLVMRISCVCodeGen Features/IfConversion RISCVSelectWithoutBranch)

throughline_add(LLVMCore Features/WholePrograms Registry)
throughline_add(LLVMBitReader Features/WholePrograms NamedMetadataProbe)
throughline_add(LLVMLTO Features/WholePrograms HeldFile Link LinkedKinds WholeProgramRun)

throughline_add(LLVMSupport Features/Plugins PluginCheck)
throughline_add(LLVMCodeGen Features/Plugins PluginPasses)
throughline_add(LLVMPasses Features/Plugins ListPlugins)
throughline_add(LLVMLTO Features/Plugins RequirePlugins)

throughline_add(LLVMPasses Features/SourceMarkers
  GlobalMarkers Markers RustLoops RustSites RustTags SourceTags WriteTags)

throughline_add(LLVMOrcJIT Features/JIT JITTags LinkedChunks OrcTagsC UnpackedTable)

throughline_add(LLVMPasses Features/Drivers ClangBackEnd ClangDiagnostics ClangOptions)
