"""Cuts `llvm-tags dump --json` down to sorted lines: function, scope, a loop's depth, and tag."""

import json
import re
import subprocess
import sys

lines = []
for row in map(json.loads, sys.stdin):
    name = subprocess.check_output(["c++filt", row["function"]], text=True).strip()
    name = re.sub(r"^\w+(\[\w+\])?::|::h[0-9a-f]{16}$|::<.*>$", "", name)
    words = [row["scope"], row.get("depth"), row["kind"], *row["value"]]
    lines.append((name, " ".join(str(word) for word in words if word is not None)))
print(*(f"{name}: {text}" for name, text in sorted(lines)), "", sep="\n")
