# The compiler wrapper needs no building, and is installed along with opt.
foreach(name throughline-cc throughline-c++)
  install(PROGRAMS throughline-cc.py DESTINATION bin RENAME ${name} COMPONENT opt)
endforeach()
install(DIRECTORY throughline_cc DESTINATION share/throughline COMPONENT opt)

# The wrapper compiles the pragma against stock clang's headers.
install(DIRECTORY pragma DESTINATION share/throughline COMPONENT opt)
install(FILES throughline.h DESTINATION include COMPONENT opt)

if(TARGET clang)
  file(GLOB pragma_sources CONFIGURE_DEPENDS pragma/*.cpp)
  target_sources(clang PRIVATE ${pragma_sources})
  include(GetClangResourceDir)
  get_clang_resource_dir(clang_headers SUBDIR include)
  install(FILES throughline.h DESTINATION "${clang_headers}" COMPONENT clang)
endif()
