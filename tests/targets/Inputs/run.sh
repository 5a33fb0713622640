#!/usr/bin/env bash
# Builds return-address.c with each linker, compares its code with stock clang's, and runs it.
# Usage: run.sh TRIPLE QEMU [CLANG-FLAG...]
set -euo pipefail
triple=$1 qemu=$2 here=$(dirname "$0")
shift 2
prefix=$(dirname "$(command -v llc)")/..
for linker in "$prefix/bin/ld.lld" "$(command -v "$triple-ld")"; do
  build=("--target=$triple" -O2 "-I$prefix/include" "--ld-path=$linker" "$@" "$here/return-address.c")
  throughline-cc "${build[@]}" -mllvm -carry-section=loaded -mllvm -carry-audit=strict -o loaded
  "$qemu" -L "/usr/$triple" ./loaded | diff - "$here/return-address.txt"

  throughline-cc "${build[@]}" -o tagged
  clang-22 "${build[@]}" -w -o stock
  for name in tagged stock; do
    llvm-objcopy -O binary -j .text $name $name.code
  done
  cmp tagged.code stock.code
  llvm-tags disasm tagged --function main | grep '<report>'
done
