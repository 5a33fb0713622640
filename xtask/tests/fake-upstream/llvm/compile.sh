#!/bin/sh
echo "$2" >>"$COMPILE_LOG"
if grep -q BROKEN "$1"; then
  echo "$1:2:1: error: this line is broken"
  exit 1
fi
echo unfinished >"$2"
sh "${0%/*}/hook.sh" compile || exit
cp "$1" "$2"
