# Has the targets of LLVM that the pipeline uses. It needs a compiler only with -D TINY=ON.
cmake_minimum_required(VERSION 3.20)
if(TINY)
  project(LLVM CXX)
  set(CMAKE_INCLUDE_CURRENT_DIR ON)
  set(objects Tiny)
else()
  project(Fake NONE)
endif()

# A test's FAKE_HOOK is a shell script that gets each stage's name, and may stall or fail it.
set(hook "${CMAKE_SOURCE_DIR}/hook.sh")
execute_process(COMMAND sh "${hook}" configure COMMAND_ERROR_IS_FATAL ANY)

foreach(name Core Target/X86/Lowering)
  get_filename_component(object ${name} NAME)
  add_custom_command(
    OUTPUT ${object}.o
    COMMAND sh "${CMAKE_SOURCE_DIR}/compile.sh" "${CMAKE_SOURCE_DIR}/lib/${name}.txt" ${object}.o
    DEPENDS lib/${name}.txt
    VERBATIM)
  install(FILES "${CMAKE_BINARY_DIR}/${object}.o" DESTINATION lib)
  list(APPEND objects "${CMAKE_BINARY_DIR}/${object}.o")
endforeach()
add_custom_target(distribution COMMAND sh "${hook}" link DEPENDS ${objects} VERBATIM)
if(TINY)
  add_subdirectory(lib)
endif()

install(CODE "execute_process(COMMAND sh \"${hook}\" install COMMAND_ERROR_IS_FATAL ANY)")
install(PROGRAMS llc.sh DESTINATION bin RENAME llc)
install(CODE [[file(CREATE_LINK llc "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/llc-link" SYMBOLIC)]])
file(WRITE "${CMAKE_BINARY_DIR}/defines" "${LLVM_ENABLE_ASSERTIONS} ${VENDOR}")
install(FILES "${CMAKE_BINARY_DIR}/defines" DESTINATION lib)
install(FILES lib/Throughline/Core/ForkVersion.inc DESTINATION lib OPTIONAL)
add_custom_target(install-distribution COMMAND "${CMAKE_COMMAND}" --install .)
