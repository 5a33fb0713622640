#!/usr/bin/env bash
# Links one program with full LTO and with ThinLTO, and prints the calls that the plugin tagged.
# Usage: [CC=COMPILER] run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
cc=${CC:-$prefix/bin/throughline-cc}
mkdir -p "$out"

clang++-22 -std=c++17 -fno-rtti -fPIC -shared -I "$prefix/include" \
  "$here/AddressTaken.cpp" -o "$out/plugin.so"

for mode in full thin; do
  "$cc" -O2 -flto=$mode "$here"/{main,handlers,table}.c -o "$out/$mode" -Wl,--gc-sections \
    -fuse-ld=lld --ld-path="$prefix/bin/ld.lld" -Xlinker --load-pass-plugin="$out/plugin.so"
  echo "With -flto=$mode:"
  "$prefix/bin/llvm-tags" dump --class call "$out/$mode"
done
