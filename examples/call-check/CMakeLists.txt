cmake_minimum_required(VERSION 3.20)
project(CallCheck C CXX)

# Give the prefix as -DCMAKE_PREFIX_PATH="$(cargo xtask prefix)".
find_package(LLVM REQUIRED CONFIG)

# A plugin links no LLVM library: the tool that loads it has them.
add_library(call-check MODULE CallCheck.cpp)
set_target_properties(call-check PROPERTIES PREFIX "" CXX_STANDARD 17)
target_include_directories(call-check SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(call-check PRIVATE -fno-rtti)
endif()
