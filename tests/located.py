"""Prints each tag of a file beside the instruction that objdump finds in its place.

Fails if a record does not begin and end where objdump's instructions do, or if the bytes at
its file offset are not those at its address.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

path, *filters = sys.argv[1:]
image = Path(path).read_bytes()

instructions = {}
for line in subprocess.check_output(["objdump", "-dwz", path], text=True).splitlines():
    if heading := re.match(r"Disassembly of section (.*):", line):
        section = heading[1]
    elif row := re.match(r" *([0-9a-f]+):\t([0-9a-f ]+)\t(.*)", line):
        instructions[section, int(row[1], 16)] = bytes.fromhex(row[2]), " ".join(row[3].split())

for line in subprocess.check_output(["llvm-tags", "dump", "--json", *filters, path]).splitlines():
    tag = json.loads(line)
    code, texts = b"", []
    while len(code) < tag["size"]:
        more, text = instructions[tag["section"], tag["address"] + len(code)]
        code += more
        texts.append(text)
    assert code == image[tag["file_offset"] :][: tag["size"]], tag
    print(tag["function"], tag["kind"], json.dumps(tag["value"]), "; ".join(texts))
