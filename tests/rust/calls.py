"""Prints each `step::<N>` that a program calls, with the tags of those calls.

The calls come from the disassembly, so a tag on the wrong one shows. Usage: calls.py PROGRAM
"""

import json
import re
import subprocess
import sys


def output(*words):
    return subprocess.check_output(words, text=True)


program = sys.argv[1]
tags = {}
for line in output("llvm-tags", "dump", "--json", program).splitlines():
    row = json.loads(line)
    tags.setdefault(row["address"], []).append(f"{row['kind']} {json.dumps(row['value'])}")

call = r"^ *([0-9a-f]+):\t(?:call|jmp) .*step::<(\d+)(?:: u32)?>>$"
listing = output("objdump", "--disassemble", "--demangle", "--no-show-raw-insn", program)
found = {
    (int(number), " + ".join(sorted(tags.get(int(address, 16), ["-"]))))
    for address, number in re.findall(call, listing, re.MULTILINE)
}
for number, text in sorted(found):
    print(number, text)
