"""Usage: sorts.py PROGRAM ASSEMBLY. Holds `llvm-tags check` to the comments in the assembly.

A line that ends in the comment `is load return` must be of these sorts, and any other line of none.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SORTS = "call indirect-call branch conditional-branch indirect-branch load store return".split()

program, assembly = sys.argv[1:]
found = defaultdict(set)
for sort in SORTS:
    rule = ["llvm-tags", "check", program, "--json", "--each", sort, "--has", "none"]
    for offender in subprocess.run(rule, capture_output=True, check=False).stdout.splitlines():
        found[json.loads(offender)["source"]["line"]].add(sort)

wrong = []
for number, line in enumerate(Path(assembly).read_text().splitlines(), 1):
    expected = set(line.partition(" is ")[2].split())
    if found[number] != expected:
        wrong.append(f"{assembly}:{number}: {line.strip()} is {sorted(found[number])}")
sys.exit("\n".join(wrong) or None)
