install(FILES throughline.h DESTINATION include COMPONENT opt)

# CMake looks for an archiver that knows bitcode under the compiler's prefix.
function(throughline_install_link name target component)
  install(CODE "file(CREATE_LINK ${target} \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/${name}\" SYMBOLIC)"
          COMPONENT ${component})
endfunction()
throughline_install_link(throughline-llvm-ar llvm-ar opt)
throughline_install_link(throughline-llvm-ranlib llvm-ar opt)

if(TARGET clang)
  target_sources(clang PRIVATE
    own-clang/NoteTaker.cpp pragma/BodyReader.cpp pragma/Declarations.cpp pragma/Plugin.cpp
    pragma/Pragma.cpp)
endif()

# Clang stays configured in a build folder that a smaller profile shares.
if("clang" IN_LIST LLVM_DISTRIBUTION_COMPONENTS)
  throughline_install_link(throughline-cc clang opt)
  throughline_install_link(throughline-c++ clang opt)
  include(GetClangResourceDir)
  get_clang_resource_dir(clang_headers SUBDIR include)
  install(FILES throughline.h DESTINATION "${clang_headers}" COMPONENT clang)
else()
  # The wrapper needs no building. It compiles the pragma against stock clang's headers.
  foreach(name throughline-cc throughline-c++)
    install(PROGRAMS throughline-cc.py DESTINATION bin RENAME ${name} COMPONENT opt)
  endforeach()
  install(DIRECTORY pragma throughline_cc DESTINATION share/throughline COMPONENT opt)
endif()

foreach(target IN LISTS LLVM_TARGETS_TO_BUILD)
  # LLVM hides a target's symbols, such as its register classes, from plugins.
  foreach(part CodeGen Desc Utils)
    if(TARGET LLVM${target}${part})
      set_property(TARGET LLVM${target}${part} PROPERTY CXX_VISIBILITY_PRESET)
    endif()
  endforeach()
  install(CODE "include([[${CMAKE_CURRENT_SOURCE_DIR}/install-target-headers.cmake]])
    install_target_headers(${target} [[${LLVM_MAIN_SRC_DIR}]] [[${LLVM_BINARY_DIR}]])"
    COMPONENT llvm-headers)
endforeach()
