#!/usr/bin/env bash
# Usage: same-code.sh SCRATCH MACROS|PRAGMA SOURCE...
# Checks that each source has the machine code that it has with no marks.
set -euo pipefail
scratch=$1 form=$2
shift 2
code() { objdump --disassemble "$1" | tail -n +4; }
for source in "$@"; do
  for level in -O0 -O2; do
    throughline-cc "$level" -c "$source" -o "$scratch.plain.o"
    throughline-cc "$level" -c "$source" -o "$scratch.tagged.o" "-D$form" -DONLY_TAGS
    diff <(code "$scratch.plain.o") <(code "$scratch.tagged.o")
  done
done
