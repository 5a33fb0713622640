#!/usr/bin/env bash
# One build of program.c logs its allocations. Another, with no logging, says what they were.
# Usage: [CC=COMPILER] run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER
set -euo pipefail
prefix=$(realpath "${1:?give the install prefix}") here=$(realpath "$(dirname "$0")")
mkdir -p "${2:?give an output folder}"
cd "$2"
PATH=$prefix/bin:$PATH
cc=${CC:-throughline-cc}

clang++-22 -std=c++17 -fno-rtti -fPIC -shared -I "$prefix/include" \
  "$here/Allocations.cpp" -o plugin.so

"$cc" -O2 -mllvm -assign-ids -fpass-plugin=./plugin.so -c "$here/program.c" -o logging.o
"$cc" logging.o "$here/log.c" -o logging
./logging > log

# In another folder and with -g, the IDs are the same.
cp "$here/program.c" .
"$cc" -O2 -g -mllvm -assign-ids -mllvm -assign-ids-save=ir program.c -o program

echo "What a pass finds:"
opt -load-pass-plugin ./plugin.so -passes='read-log<log>' -disable-output ir/program.c-*.ll
echo "What llvm-tags finds:"
uniq log | llvm-tags addresses program --ir ir
