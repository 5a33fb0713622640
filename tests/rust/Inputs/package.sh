#!/usr/bin/env bash
# Makes a package of one file, which depends on the crate `throughline` and on the other folders.
# Usage: package.sh FOLDER SOURCE main|lib [DEPENDENCY-FOLDER...]
set -euo pipefail
folder=$1 source=$2 name=$3
shift 3
mkdir -p "$folder/src"
cp "$source" "$folder/src/$name.rs"
{
  printf '[package]\nname = "%s"\nedition = "2024"\n[dependencies]\n' "$(basename "$folder")"
  for dependency in "$(dirname "$(realpath "$0")")/../../../throughline" "$@"; do
    printf "%s.path = '%s'\n" "$(basename "$dependency")" "$dependency"
  done
} >"$folder/Cargo.toml"
