#!/usr/bin/env bash
# Builds return-address.c, compares its code with stock clang's, runs it, and lists its calls.
# Usage: run.sh TRIPLE QEMU LINKER [CLANG-FLAG...]
set -euo pipefail
triple=$1 qemu=$2 linker=$(command -v "$3") here=$(dirname "$0")
shift 3
headers=$(llvm-config --includedir)
build=("--target=$triple" -O3 "-I$headers" "--ld-path=$linker" "$@" "$here/return-address.c")

throughline-cc "${build[@]}" -mllvm -carry-section=loaded -mllvm -carry-audit=strict -o loaded
"$qemu" -L "/usr/$triple" ./loaded | diff - "$here/return-address.txt"

throughline-cc "${build[@]}" -o tagged
clang-22 "${build[@]}" -w -o stock
for name in tagged stock; do
  llvm-objcopy -O binary -j .text $name $name.code
done
cmp tagged.code stock.code
llvm-tags disasm tagged --function main | grep '<report>'
