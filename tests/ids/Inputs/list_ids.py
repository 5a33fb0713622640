"""Prints the function, opcode and ID of each instruction of the IR on the input."""

import re
import sys

text = sys.stdin.read()
numbers = dict(re.findall(r"^(!\d+) = !\{i64 (\d+)\}$", text, re.MULTILINE))
for function, body in re.findall(r"^define .*?@([^(]+)(.*?)^}", text, re.MULTILINE | re.DOTALL):
    for opcode, rest in re.findall(r"^  (?:%\S+ = )?(?:tail )?(\w+)(.*)", body, re.MULTILINE):
        node = re.search(r"!ir\.id (!\d+)", rest)
        print(function, opcode, numbers[node[1]] if node else "none")
