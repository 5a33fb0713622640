# What the recipe for precompiled headers expects of LLVM, with headers that have only a test's own.
function(llvm_update_compile_flags target)
  target_include_directories(${target} PRIVATE "${CMAKE_BINARY_DIR}/include")
endfunction()
add_custom_target(analysis_gen)
add_custom_target(intrinsics_gen)
add_custom_target(vt_gen)
file(STRINGS "${CMAKE_BINARY_DIR}/../recipe/support.h" includes REGEX "^#include \"")
foreach(include IN LISTS includes)
  string(REGEX REPLACE ".*\"(.*)\"" "\\1" header "${include}")
  file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/include/${header}"
       CONTENT "#if __has_include(<vendor.h>)\n#include <vendor.h>\n#endif\n")
endforeach()

add_subdirectory(Tiny)
add_subdirectory(More)
