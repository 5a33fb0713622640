"""Prints each tagged loop of a program, and holds its record against objdump's listing."""

import json
import re
import subprocess
import sys

path = sys.argv[1]
listing = subprocess.check_output(["objdump", "-dw", "--no-show-raw-insn", path], text=True)
code = {
    int(at, 16): text for at, text in re.findall(r"^ *([0-9a-f]+):\t(.*)", listing, re.MULTILINE)
}

dump = subprocess.check_output(["llvm-tags", "dump", "--json", "--scope", "loop", path])
loops = [json.loads(line) for line in dump.splitlines()]
names = {loop["header"]: loop["value"][0] for loop in loops}
for loop in loops:
    inside = {at for at in code if any(start <= at < end for start, end in loop["ranges"])}
    assert all(start in code for start, _ in loop["ranges"]), loop
    assert loop["header"] in inside, loop
    # Control enters only at the header, and the last instruction of its body jumps.
    for at, text in code.items():
        jump = re.match(r"j\w+ +([0-9a-f]+) ", text)
        if jump and at not in inside and int(jump[1], 16) in inside:
            assert int(jump[1], 16) == loop["header"], (loop, text)
    assert code[max(inside)].startswith("j"), loop

    made = ", ".join(f"{step['step']} {step.get('by', '')}".strip() for step in loop["made"])
    parent = loop["parent"] and f" in {names.get(loop['parent'], 'an untagged loop')}"
    print(f"{loop['value'][0]}{parent or ''}: {made}; stride {loop['stride']}")
