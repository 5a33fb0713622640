add_library(Tiny STATIC First.cpp Second.cpp)
llvm_update_compile_flags(Tiny)
install(TARGETS Tiny DESTINATION lib)
