# Gives LLVM's and clang's libraries chained precompiled headers, chosen by source folder.
# CMake includes this file through CMAKE_PROJECT_LLVM_INCLUDE. It needs clang.
#
# target_precompile_headers cannot chain, so each header is an object library whose one
# "object" is the precompiled header. That also gives it exactly the flags of its users.

set(THROUGHLINE_RECIPE_DIR "${CMAKE_CURRENT_LIST_DIR}")

# Folders whose code llc, opt and ld.lld spend little or no time in, and clang's front end.
string(JOIN "|" THROUGHLINE_COLD_FOLDERS
  lib/DebugInfo lib/Debuginfod lib/DWARFLinker lib/DWP lib/ExecutionEngine lib/Frontend
  lib/FuzzMutate lib/InterfaceStub lib/LTO lib/MCA lib/ObjCopy lib/ObjectYAML lib/Passes
  lib/ProfileData lib/SandboxIR lib/TableGen lib/TextAPI lib/ToolDrivers lib/Windows lib/XRay
  lib/Transforms/Coroutines lib/Transforms/Instrumentation lib/Transforms/IPO
  lib/Transforms/ObjCARC lib/Transforms/Vectorize lld/COFF lld/MachO lld/MinGW lld/wasm
  clang/lib)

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
  target_compile_options(${target} PRIVATE -xc++-header -fpch-instantiate-templates)
  set_property(GLOBAL PROPERTY THROUGHLINE_PCH_${level}
               "${CMAKE_BINARY_DIR}/CMakeFiles/${target}.dir/${target}.cpp.o")
endfunction()

function(throughline_assign_headers folder)
  file(RELATIVE_PATH path "${CMAKE_SOURCE_DIR}" "${folder}")
  if(path MATCHES "^lib/(Support|Demangle)")
    return()
  elseif(path MATCHES "^lib/(CodeGen(/|$)|Target/[^/]+$)")
    set(level codegen)
  elseif(path MATCHES "^lib/(Analysis|AsmParser|Bitcode|Frontend|FuzzMutate|IR|Linker|LTO|Passes|Transforms)")
    set(level ir)
  elseif(path MATCHES "^\\.\\./clang/lib/(Parse|Sema|Serialization)$")
    set(level sema)
  elseif(path MATCHES "^\\.\\./clang/lib/(Analysis|AST|CodeGen|ExtractAPI|Index)")
    # Not Frontend: one of its files has a CommentColor of its own.
    set(level ast)
  elseif(path MATCHES "^(lib/|\\.\\./lld/|\\.\\./clang/lib/)")
    set(level support)
  endif()
  if(THROUGHLINE_COLD_CODE_AT_O0 AND path MATCHES "^(\\.\\./)?(${THROUGHLINE_COLD_FOLDERS})")
    string(PREPEND level cold-)
  endif()

  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(level AND type MATCHES "^(STATIC|OBJECT|SHARED)_LIBRARY$")
      throughline_use_header(${target} ${level})
      if(level MATCHES "^cold-")
        target_compile_options(${target} PRIVATE -O0)
      endif()
    endif()
  endforeach()

  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    throughline_assign_headers("${child}")
  endforeach()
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
    add_dependencies(${target} clang-tablegen-targets acc_gen omp_gen)
    set(parent ${level})
  endforeach()
  throughline_assign_headers("${folder}/lib")
endfunction()

function(throughline_precompile)
  throughline_add_header(support support.h)
  throughline_add_header(ir ir.h)
  throughline_add_header(codegen codegen.h)
  throughline_use_header(throughline-pch-ir support)
  throughline_use_header(throughline-pch-codegen ir)
  add_dependencies(throughline-pch-ir intrinsics_gen)
  add_dependencies(throughline-pch-codegen intrinsics_gen vt_gen)

  # clang refuses a header that was precompiled with optimization in a file that has none.
  throughline_add_header(cold-support support.h)
  throughline_add_header(cold-ir ir.h)
  throughline_use_header(throughline-pch-cold-ir cold-support)
  add_dependencies(throughline-pch-cold-ir intrinsics_gen)
  target_compile_options(throughline-pch-cold-support PRIVATE -O0)
  target_compile_options(throughline-pch-cold-ir PRIVATE -O0)

  throughline_assign_headers("${CMAKE_SOURCE_DIR}/lib")
  if(TARGET lld)
    throughline_assign_headers("${LLVM_EXTERNAL_LLD_SOURCE_DIR}")
  endif()
  if(TARGET clang)
    throughline_precompile_clang()
  endif()
endfunction()

# LLVM's targets exist only once its top-level CMakeLists.txt has ended.
cmake_language(DEFER CALL throughline_precompile)
