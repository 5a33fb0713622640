#!/usr/bin/env bash
# Builds blink.c for a Cortex-M with tags and without, and compares what would go into flash.
# Usage: run.sh "$(cargo xtask prefix --target ARM)" OUTPUT-FOLDER
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
mkdir -p "$out"

image() {
  local name=$out/$1
  shift
  "$prefix/bin/throughline-cc" --target=thumbv7em-none-eabi -Os -ffreestanding -ffunction-sections \
    "$@" -c "$here/blink.c" -o "$name.o"
  "$prefix/bin/ld.lld" --gc-sections -T "$here/board.ld" "$name.o" -o "$name.elf"
  "$prefix/bin/llvm-objcopy" -O binary "$name.elf" "$name.bin"
}

image tagged
image plain -mllvm -carry-section=none
cmp "$out/tagged.bin" "$out/plain.bin"
echo "The two images are the same $(wc -c <"$out/tagged.bin") bytes."
"$prefix/bin/llvm-tags" dump --scope all "$out/tagged.elf"
"$prefix/bin/llvm-tags" disasm "$out/tagged.elf"
