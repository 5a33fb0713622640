#!/usr/bin/env bash
# Makes the stored files from sources/ and vendor/throughline.toml.
# Usage: make.sh CHECKOUT-OF-2b6c884, after `cargo xtask build-llvm` there.
set -euo pipefail
release=$(realpath "${1:?give a checkout of the release}")
cd "$(dirname "$0")"
xtask() { cargo run --quiet --manifest-path "$release/Cargo.toml" --package xtask -- "$@"; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" vendor/acme.edit' EXIT

make_compiled() {
  local prefix cc llc
  prefix=$(xtask prefix)
  PATH=$prefix/bin:$PATH
  cc=(throughline-cc -O2 -fPIE -mllvm -assign-ids)
  llc=(llc -O2 -relocation-model=pic)
  "${cc[@]}" -g -ffile-compilation-dir=. -emit-llvm -c sources/library.c -o library.bc
  llvm-dis library.bc -o library.ll
  llvm-as sources/intrinsics.ll -o intrinsics.bc
  "${llc[@]}" -stop-after=finalize-isel library.bc -o selected.mir
  "${llc[@]}" -stop-after=prologepilog library.bc -o framed.mir
  llc-19 -stop-after=shrink-wrap sources/wrapped.ll -o wrapped.mir
  "${llc[@]}" -carry-section=loaded -filetype=obj library.bc -o library.o
  "${cc[@]}" -I "$prefix/include" sources/{library,main}.c -o program
  chmod -x program
  llvm-tags dump --json library.o >library.o.json
  llvm-tags dump --json program >program.json
}

make_layer() {
  local config=--config=vendor/throughline.toml tree
  rm -rf vendor/acme && mkdir vendor/acme && touch vendor/acme/series
  tree=$(xtask patch edit $config)
  commit() {
    git -C "$tree" add --all
    git -C "$tree" -c user.name=Acme -c user.email=llvm@example.com commit -qm "$1" -m "$2"
  }
  sed -i 's/-> .ll disassembler/& by Acme/' "$tree/llvm/tools/llvm-dis/llvm-dis.cpp"
  commit '[llvm-dis] Name Acme' 'Our users should know whom to ask.'
  sed -i 's/Is this a legacy plugin?/& Ask Acme./' "$tree/llvm/lib/Passes/PassPlugin.cpp"
  echo '#define LLVM_ACME 1' >"$tree/llvm/include/llvm/Support/Acme.h"
  commit '[Passes] Offer help with plugins' 'Acme ports them.'
  xtask patch export $config
}

# Less the archive itself, which is too large to keep.
make_dist() {
  xtask dist --out "$scratch"
  rm -rf dist && mkdir dist && cp "$scratch"/{SHA256SUMS,*.manifest.json} dist
}

make_compiled
make_layer
make_dist
