#!/bin/sh
# Stands for llvm-config. The answer to `--libnames core` is the file `answers/--libnames core`.
exec cat -- "$(dirname "$0")/../answers/$*"
