#!/usr/bin/env bash
# Builds the plugin and program.c, and shows that a call of the wrong type traps.
# Usage: run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER [COMPILER-FLAG...]
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")

cmake -S "$here" -B "$out" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build "$out" >/dev/null
"$prefix/bin/throughline-cc" -O2 "${@:3}" -fpass-plugin="$out/call-check.so" \
  "$here/program.c" -o "$out/program"

"$prefix/bin/llvm-tags" disasm --function apply "$out/program"
"$out/program"
"$out/program" wrong || echo "the wrong call ended the program with status $?"
