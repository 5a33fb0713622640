#!/usr/bin/env bash
# Holds the rule "each indirect call has the kind cfi" against program.c, as it is and once mended.
# Usage: run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER [COMPILER]
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
compiler=${3:-$prefix/bin/throughline-cc}
mkdir -p "$out"

check() {
  "$compiler" -O2 -g "$@" "$here/program.c" -o "$out/program"
  "$prefix/bin/llvm-tags" check "$out/program" --each indirect-call --has cfi
}

echo "As it is:"
if check; then
  echo "error: the unprotected call was not found" >&2
  exit 1
fi
echo "Mended:"
check -DMENDED
"$out/program"
