# Has the targets of LLVM that the pipeline uses, and needs no compiler.
cmake_minimum_required(VERSION 3.20)
project(Fake NONE)

foreach(name Core Target/X86/Lowering)
  get_filename_component(object ${name} NAME)
  add_custom_command(
    OUTPUT ${object}.o
    COMMAND sh "${CMAKE_SOURCE_DIR}/compile.sh" "${CMAKE_SOURCE_DIR}/lib/${name}.txt" ${object}.o
    DEPENDS lib/${name}.txt
    VERBATIM)
  list(APPEND objects "${CMAKE_BINARY_DIR}/${object}.o")
endforeach()
add_custom_target(distribution DEPENDS ${objects})

install(FILES ${objects} DESTINATION lib)
install(PROGRAMS llc.sh DESTINATION bin RENAME llc)
file(WRITE "${CMAKE_BINARY_DIR}/defines" "${LLVM_ENABLE_ASSERTIONS} ${VENDOR}")
install(FILES "${CMAKE_BINARY_DIR}/defines" DESTINATION lib)
add_custom_target(install-distribution COMMAND "${CMAKE_COMMAND}" --install .)
