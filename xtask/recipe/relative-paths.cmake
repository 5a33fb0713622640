# Keeps the work folder's path out of everything that is installed.
# CMake includes this file through CMAKE_PROJECT_INCLUDE.
#
# LLVM_USE_RELATIVE_PATHS_IN_FILES does not quote its flags, so a space in the path breaks it.

include_guard(GLOBAL)

get_filename_component(THROUGHLINE_WORK_DIR "${CMAKE_BINARY_DIR}" DIRECTORY)
add_compile_options("-ffile-prefix-map=${THROUGHLINE_WORK_DIR}/=")

# llvm-config holds the source and build folders, only to tell whether it runs from there.
function(throughline_hide_folders_from_llvm_config)
  if(TARGET llvm-config)
    get_target_property(folder llvm-config BINARY_DIR)
    file(READ "${folder}/BuildVariables.inc" variables)
    string(REPLACE "${THROUGHLINE_WORK_DIR}/" "/nonexistent/" variables "${variables}")
    file(GENERATE OUTPUT "${folder}/relative/BuildVariables.inc" CONTENT "${variables}")
    set_property(TARGET llvm-config APPEND PROPERTY COMPILE_OPTIONS "-iquote${folder}/relative")
  endif()
endfunction()

cmake_language(DEFER CALL throughline_hide_folders_from_llvm_config)
