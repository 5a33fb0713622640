"""Checks that a JIT finds just the tags that llvm-tags reads in the same object.

Usage: compare.py SESSION OBJECT
"""

import json
import subprocess
import sys

SCOPES = ["instruction", "loop", "function", "global"]
CLASSES = ["call", "load", "store", "branch", "return"]


def lines(*words):
    return subprocess.check_output(words, text=True).splitlines()


session, file = sys.argv[1:]
rows = [json.loads(line) for line in lines("llvm-tags", "dump", "--json", "--scope=all", file)]
symbols = (line.split() for line in lines("nm", "--defined-only", "--extern-only", file))
offset, _, name = next(symbol for symbol in symbols if symbol[1] == "T")
address, *printed = lines(session, "dump", file, name, *sorted({row["kind"] for row in rows}))
base = int(address) - int(offset, 16)

# The JIT places each section on its own, so only `.text` has addresses to compare.
expected = [
    [
        row["scope"],
        start if row["section"] == ".text" else None,
        end - start,
        sum(1 << CLASSES.index(name) for name in row["class"] if name in CLASSES),
        row["kind"],
        row["value"],
    ]
    for row in rows
    for start, end in row.get("ranges")
    or [(row["address"] or 0, (row["address"] or 0) + row["size"])]
]
found = [
    [SCOPES[scope], None if SCOPES[scope] == "global" else start - base, *rest]
    for scope, start, *rest in map(json.loads, printed)
]
expected, found = (sorted(map(json.dumps, it)) for it in (expected, found))
assert found == expected, sorted(set(found) ^ set(expected))[:10]
print("equal in", ", ".join(scope for scope in SCOPES if any(r["scope"] == scope for r in rows)))
