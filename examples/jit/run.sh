#!/usr/bin/env bash
# Builds a small JIT against the fork, and runs guest.txt in it with x = 3.
# Usage: run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
mkdir -p "$out"

read -ra libraries < <("$prefix/bin/llvm-config" --libs --system-libs orcjit native | xargs)
clang++-22 -std=c++17 -fno-rtti -I "$prefix/include" "$here/Guest.cpp" \
  -L "$prefix/lib" "${libraries[@]}" --ld-path="$prefix/bin/ld.lld" -o "$out/guest"
"$out/guest" "$here/guest.txt" 3
