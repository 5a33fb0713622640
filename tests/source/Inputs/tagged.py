"""Cuts IR down to its calls and latches, each with its tags spelled out."""

import re
import sys

text = re.sub(r"\n +to label", " to label", sys.stdin.read())
nodes = dict(re.findall(r"^(!\d+) = (?:distinct )?!\{(.*)\}$", text, re.MULTILINE))


def spell(node: str) -> str:
    inner = re.sub(r"!\d+", lambda reference: spell(reference[0]), nodes[node])
    return "(" + re.sub(r'!"|"|i64 ', "", inner) + ")"


for line in text.splitlines():
    if function := re.match(r"define .*?@\"?([^(\"]+)", line):
        print(f"{function[1]}:")
    elif loop := re.search(r"!llvm\.loop (!\d+)", line):
        properties = [node for node in re.findall(r"!\d+", nodes[loop[1]]) if node != loop[1]]
        print("latch", *(spell(node) for node in properties if "progress" not in nodes[node]))
    elif call := re.search(r"\b(?:call|invoke) .*?@\"?([\w.$]+)", line):
        print(call[1], *(kind + spell(node) for kind, node in re.findall(r"!(\w) (!\d+)", line)))
