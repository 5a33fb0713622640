"""Cuts IR down to one line an instruction: its opcode, then the kinds of its tags.

A test that matches every such line also says where a tag must not be.
"""

import re
import sys

INSTRUCTION = re.compile(r"  (?:%\S+ = )?(?:\w*tail )?([a-z]+)\b(?:.*?(@[\w.]+)\()?")
KIND = re.compile(r", !([a-f]|checked) !")


def main() -> None:
    # The cases of a switch and the targets of an invoke stand on lines of their own.
    for line in re.sub(r"\n(?:    +|  \])", " ", sys.stdin.read()).splitlines():
        if function := re.match(r"define .*?@([\w.]+)", line):
            print(function[1] + ":")
        elif line == "}":
            print("end")
        elif instruction := INSTRUCTION.match(line):
            print(*filter(None, instruction.groups()), *sorted(KIND.findall(line)))


if __name__ == "__main__":
    main()
