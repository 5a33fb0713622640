#!/usr/bin/env bash
# Tags the indirect calls of program.c, and prints where they are in the linked PIE.
# Usage: run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
mkdir -p "$out"

clang++-22 -std=c++17 -fno-rtti -fPIC -shared -I "$prefix/include" \
  "$here/IndirectCalls.cpp" -o "$out/plugin.so"
clang-22 -O2 -fPIE -S -emit-llvm "$here/program.c" -o "$out/plain.ll"

"$prefix/bin/opt" -load-pass-plugin "$out/plugin.so" -passes=tag-indirect-calls \
  -S "$out/plain.ll" -o "$out/program.ll"
"$prefix/bin/llc" -load "$out/plugin.so" -relocation-model=pic -filetype=obj \
  "$out/program.ll" -o "$out/program.o"
clang-22 -pie "$out/program.o" -o "$out/program"

"$prefix/bin/llvm-tags" dump --class call "$out/program"
