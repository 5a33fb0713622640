#!/usr/bin/env bash
# Numbers the stores of program.c, optimizes it, and prints what has each number.
# Usage: [CC=COMPILER] run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
cc=${CC:-$prefix/bin/throughline-cc}
mkdir -p "$out"

clang++-22 -std=c++17 -fno-rtti -fPIC -shared -I "$prefix/include" \
  "$here/NumberStores.cpp" -o "$out/plugin.so"
"$cc" -O2 -fpass-plugin="$out/plugin.so" -mllvm -carry-audit=strict \
  -c "$here/program.c" -o "$out/program.o"

"$prefix/bin/llvm-tags" dump "$out/program.o"
