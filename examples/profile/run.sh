#!/usr/bin/env bash
# Profiles program.c, or Lua if its sources are given, and prints each loop's share of spills.
# Usage: [SAMPLER=timer] run.sh "$(cargo xtask prefix)" OUTPUT-FOLDER [LUA-SOURCE-FOLDER]
set -euo pipefail
prefix=${1:?give the install prefix} out=${2:?give an output folder} here=$(dirname "$0")
mkdir -p "$out"

sources=("$here/program.c") arguments=()
if (($# > 2)); then
  mapfile -t sources < <(find "$3" -maxdepth 1 -name 'l*.c' ! -name luac.c ! -name ltests.c)
  arguments=("$here/workload.lua")
fi
"$prefix/bin/throughline-cc" -O2 -gline-tables-only -mllvm -assign-ids -mllvm -carry-reasons \
  "${sources[@]}" -lm -o "$out/program"

# Many containers do not let perf record.
if [[ ${SAMPLER:-perf} == perf ]] && perf record -q -e cpu-clock -o "$out/profile" true; then
  perf record -q -e cpu-clock -o "$out/profile" "$out/program" "${arguments[@]}"
  reading=()
else
  cc -O2 -fPIC -shared "$here/timer.c" -o "$out/timer.so"
  LD_LIBRARY_PATH=$out LD_PRELOAD=timer.so "$out/program" "${arguments[@]}" 3>"$out/profile"
  reading=(--load-base "$(sed -n 's/^# loaded at //p' "$out/profile")")
fi

"$prefix/bin/llvm-tags" profile --json "${reading[@]}" "$out/program" "$out/profile" |
  python3 "$here/spills.py"
