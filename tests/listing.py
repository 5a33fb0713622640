"""Cuts MIR down to one line an instruction: its opcode, then the kinds of its tags.

A test that matches every such line also says where a tag must not be.
"""

import re
import sys

INSTRUCTION = re.compile(r"    +(?:[^(]*?(?:\(\w+\)[^(]*?)* = )?(?:[a-z-]+ )*((?:t2?)?[A-Z]\w*)")
# Left out unless they have a tag.
BOOKKEEPING = {"COPY", "CFI_INSTRUCTION", "IMPLICIT_DEF", "KILL", "EH_LABEL"}


def main() -> None:
    is_in_body = False
    for line in sys.stdin:
        if line.startswith("name:"):
            print(line.split()[1] + ":")
        elif line.startswith(("body:", "...")):
            if is_in_body:
                print("end")
            is_in_body = line.startswith("body:")
        elif is_in_body and (instruction := INSTRUCTION.match(line)):
            tags = re.search(r"\btags\((.*?)\)", line)
            kinds = re.findall(r'"(.*?)"', tags[1]) if tags else []
            if kinds or instruction[1] not in BOOKKEEPING:
                print(instruction[1], *kinds)


if __name__ == "__main__":
    main()
