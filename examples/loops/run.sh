#!/usr/bin/env bash
# Compiles program.c, and prints its tagged machine loops and the calls of its tagged statements.
# Usage: run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER [COMPILER]
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
compiler=${3:-$prefix/bin/throughline-cc}
mkdir -p "$out"

clang++-22 -std=c++17 -fno-rtti -fPIC -shared -I "$prefix/include" \
  "$here/ListLoops.cpp" -o "$out/plugin.so"
"$compiler" -O2 -fpass-plugin="$out/plugin.so" "$here/program.c" -o "$out/program"

"$prefix/bin/llvm-tags" dump --class call "$out/program"
"$out/program"
