"""Cuts `llvm-tags disasm` down to a line an instruction: its mnemonic, its reason and its kinds."""

import json
import re
import sys

for line in sys.stdin.read().splitlines():
    if line.endswith(":"):
        print(line)
    elif row := re.match(r" *\w+: +(?:\w\w )+ *(\S+)[^#]*(.*)", line):
        tags = re.findall(r"([\w.]+) (\[.*?\])", row[2])
        print(
            row[1], *(json.loads(value)[0] if kind == "llvm.made" else kind for kind, value in tags)
        )
