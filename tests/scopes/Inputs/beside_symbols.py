"""Prints the tags of a file's functions and globals, and holds their places against `nm`'s."""

import json
import subprocess
import sys

path = sys.argv[1]
symbols = {}
for line in subprocess.check_output(["nm", "-S", "--defined-only", path], text=True).splitlines():
    *numbers, _, name = line.split()
    symbols[name] = [int(number, 16) for number in numbers]

dump = ["llvm-tags", "dump", "--json", "--scope", "function,global", path]
for tag in map(json.loads, subprocess.check_output(dump).splitlines()):
    name = tag["function"] or tag["global"]
    if tag["address"] is None:
        place = "with no address"
    else:
        assert [tag["address"], tag["size"]] == symbols.get(name), tag
        place = "at its symbol"
    print(tag["scope"], name, tag["kind"], json.dumps(tag["value"]), place)
