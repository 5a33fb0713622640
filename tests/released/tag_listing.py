"""Prints each tag in IR or MIR with its instruction's opcode, and with no node's number.

So two versions of LLVM give the same listing for a file exactly if they see the same tags in it.
"""

import re
import sys
from collections.abc import Iterator

text = sys.stdin.read()
nodes = dict(re.findall(r"^ *(!\d+) = (?:distinct )?(.*)$", text, re.MULTILINE))


def unfolded(node: str, outer: tuple[str, ...] = ()) -> str:
    if node in outer:
        return "itself"
    if not nodes[node].startswith("!{"):
        return "debug-info"
    return re.sub(r"!\d+", lambda inner: unfolded(inner[0], (*outer, node)), nodes[node])


def named(name: str) -> list[str]:
    entries = re.search(rf"^ *!{re.escape(name)} = (.*)$", text, re.MULTILINE)
    return [unfolded(node) for node in re.findall(r"!\d+", entries[1])] if entries else []


def listing() -> Iterator[str]:
    carried = named("llvm.carry")
    yield from carried + named("llvm.ids")
    kinds = {"llvm.loop", *(entry.split('"')[1] for entry in carried)}
    for line in text.splitlines():
        tags = re.findall(r'(?:, !|")([\w.]+)"? (!\d+)', line)
        for kind, node in sorted(tag for tag in tags if tag[0] in kinds):
            words = line.split(" = ", 1)[-1].split()
            opcode = next((word for word in words if re.match("[A-Z]", word)), words[0])
            yield f"{opcode} {kind} {unfolded(node)}"


for entry in listing():
    print(entry)
