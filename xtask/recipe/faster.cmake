# What shortens a build with clang. CMake includes this file through CMAKE_PROJECT_LLVM_INCLUDE.

set(THROUGHLINE_RECIPE_DIR "${CMAKE_CURRENT_LIST_DIR}")
include("${THROUGHLINE_RECIPE_DIR}/unity.cmake")
include("${THROUGHLINE_RECIPE_DIR}/precompile.cmake")

# From 23 on LLVM has precompiled headers of its own, and a file can take only one.
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)

# The libraries of `folder` and all below it.
function(throughline_libraries folder result)
  set(libraries)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|OBJECT|SHARED)_LIBRARY$")
      list(APPEND libraries ${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    throughline_libraries("${child}" below)
    list(APPEND libraries ${below})
  endforeach()
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# LLVM's targets exist only once its top-level CMakeLists.txt has ended.
cmake_language(DEFER CALL throughline_unite)
cmake_language(DEFER CALL throughline_precompile)
