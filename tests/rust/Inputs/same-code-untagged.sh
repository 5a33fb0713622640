#!/usr/bin/env bash
# Takes the tags out of the package here, and compares its code with that of the builds so far.
set -euo pipefail
code() { objcopy -O binary --only-section=.text target/throughline/*/"$1"/app "$2"; }

code debug debug.text
code release release.text
# shellcheck disable=SC2016
sed -i -e 's/^use throughline::tagged;/macro_rules! tagged { ($tag:tt, $code:expr) => { $code }; }/' \
  -e 's/^#\[throughline::tag.*//' src/main.rs
cargo throughline build --quiet
cargo throughline build --quiet --release
for profile in debug release; do
  [[ $(objdump --section-headers target/throughline/*/$profile/app) != *llvm_tags* ]]
  code $profile untagged.text
  cmp $profile.text untagged.text
done
