# Gives LLVM's and clang's libraries chained precompiled headers, chosen by source folder.
#
# target_precompile_headers cannot chain, so each header is an object library whose one
# "object" is the precompiled header. That also gives it exactly the flags of its users.

# Folders whose code llc and opt spend little or no time in.
string(JOIN "|" THROUGHLINE_COLD_FOLDERS
  lib/ABI lib/CAS lib/CGData lib/DebugInfo lib/Debuginfod lib/DTLTO lib/DWARF lib/DWP
  lib/ExecutionEngine lib/Extensions lib/Frontend lib/FuzzMutate lib/InterfaceStub lib/LineEditor
  lib/LTO lib/MCA lib/ObjCopy lib/Object lib/Option lib/Passes lib/Plugins lib/ProfileData
  lib/Remarks lib/SandboxIR lib/TableGen lib/Telemetry lib/TextAPI lib/ToolDrivers lib/Windows
  lib/XRay lib/Transforms/Coroutines lib/Transforms/HipStdPar lib/Transforms/Instrumentation
  lib/Transforms/IPO lib/Transforms/ObjCARC lib/Transforms/Vectorize tools/opt utils/TableGen
  lld/ clang/lib)

# Files there that run around every pass of every compile.
set(THROUGHLINE_HOT_FILES "/Throughline/Core/Propagation/IR/TrackOptimizer\\.cpp$")

function(throughline_use_header target level)
  if(THROUGHLINE_NO_PCH)
    return()
  endif()
  get_property(pch GLOBAL PROPERTY THROUGHLINE_PCH_${level})
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${folder}")
    # The header's inline functions would not get options such as -ftrapping-math.
    get_property(own_options SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
    if(own_options)
      continue()
    endif()
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} APPEND
                 PROPERTY COMPILE_OPTIONS -include-pch "${pch}")
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} APPEND
                 PROPERTY OBJECT_DEPENDS "${pch}")
  endforeach()
endfunction()

function(throughline_add_header level header)
  set(target throughline-pch-${level})
  set(source "${CMAKE_BINARY_DIR}/${target}.cpp")
  configure_file("${THROUGHLINE_RECIPE_DIR}/${header}" "${source}" COPYONLY)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL "${source}")
  llvm_update_compile_flags(${target})
  # An upgrade gives a system header a new time even if its text stays. xtask compares the texts.
  target_compile_options(${target} PRIVATE -xc++-header -fpch-instantiate-templates
                         "SHELL:-Xclang -fno-pch-timestamp")
  set_property(GLOBAL PROPERTY THROUGHLINE_PCH_${level}
               "${CMAKE_BINARY_DIR}/CMakeFiles/${target}.dir/${target}.cpp.o")
endfunction()

function(throughline_assign_header library)
  get_target_property(folder ${library} SOURCE_DIR)
  file(RELATIVE_PATH path "${CMAKE_SOURCE_DIR}" "${folder}")
  if(path MATCHES "^lib/(Support|Demangle)")
    return()
  elseif(path MATCHES "^utils/TableGen/" AND IS_ABSOLUTE "${LLVM_TABLEGEN}")
    # Nothing runs these libraries, since the host has the program.
    set(level support)
  elseif(path MATCHES "^lib/(CodeGen(/|$)|Target/[^/]+$)")
    set(level codegen)
  elseif(path MATCHES "^lib/(Analysis|AsmParser|Bitcode|Frontend|FuzzMutate|IR|Linker|LTO|Passes|SandboxIR|Transforms)|^tools/opt$")
    set(level ir)
  elseif(path MATCHES "^\\.\\./clang/lib/(Parse|Sema|Serialization)$")
    set(level sema)
  elseif(path MATCHES "^\\.\\./clang/lib/(Analysis|AST|CodeGen|ExtractAPI|Index)")
    # Not Frontend: one of its files has a CommentColor of its own.
    set(level ast)
  elseif(path MATCHES "^(lib/|\\.\\./lld/|\\.\\./clang/lib/)")
    set(level support)
  else()
    return()
  endif()
  if(THROUGHLINE_COLD_CODE_AT_O0 AND path MATCHES "^(\\.\\./)?(${THROUGHLINE_COLD_FOLDERS})")
    string(PREPEND level cold-)
    target_compile_options(${library} PRIVATE -O0)
    get_target_property(hot ${library} SOURCES)
    list(FILTER hot INCLUDE REGEX "${THROUGHLINE_HOT_FILES}")
    set_property(SOURCE ${hot} TARGET_DIRECTORY ${library} APPEND PROPERTY COMPILE_OPTIONS -O1)
  endif()
  throughline_use_header(${library} ${level})
endfunction()

function(throughline_precompile_clang)
  set(folder "${LLVM_EXTERNAL_CLANG_SOURCE_DIR}")
  get_directory_property(includes DIRECTORY "${folder}" INCLUDE_DIRECTORIES)
  if(THROUGHLINE_COLD_CODE_AT_O0)
    set(cold cold-)
  endif()
  # Not the IR header: clang has classes of the same names, and uses both namespaces.
  set(parent support)
  foreach(level ast sema)
    set(target throughline-pch-${cold}${level})
    throughline_add_header(${cold}${level} ${level}.h)
    throughline_use_header(${target} ${cold}${parent})
    target_include_directories(${target} PRIVATE ${includes})
    target_compile_options(${target} PRIVATE $<$<BOOL:${cold}>:-O0>)
    add_dependencies(${target} clang-tablegen-targets acc_gen omp_gen target_parser_gen)
    set(parent ${level})
  endforeach()
endfunction()

function(throughline_precompile)
  throughline_add_header(support support.h)
  throughline_add_header(ir ir.h)
  throughline_add_header(codegen codegen.h)
  throughline_use_header(throughline-pch-ir support)
  throughline_use_header(throughline-pch-codegen ir)
  add_dependencies(throughline-pch-ir intrinsics_gen)
  add_dependencies(throughline-pch-codegen analysis_gen intrinsics_gen vt_gen)

  # clang refuses a header that was precompiled with optimization in a file that has none.
  throughline_add_header(cold-support support.h)
  throughline_add_header(cold-ir ir.h)
  throughline_use_header(throughline-pch-cold-ir cold-support)
  add_dependencies(throughline-pch-cold-ir intrinsics_gen)
  target_compile_options(throughline-pch-cold-support PRIVATE -O0)
  target_compile_options(throughline-pch-cold-ir PRIVATE -O0)

  if(TARGET clang)
    throughline_precompile_clang()
  endif()
  throughline_libraries("${CMAKE_SOURCE_DIR}" libraries)
  foreach(library IN LISTS libraries)
    throughline_assign_header(${library})
  endforeach()
endfunction()
