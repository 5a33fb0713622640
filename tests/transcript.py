"""Checks a page of the manual against the product.

Usage: transcript.py PAGE EXAMPLE-FOLDER

The commands of each `console` block run in the current folder, and must print what the page shows.
Each block of C or C++ must be part of a file in the example's folder.
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# Where the linker puts code depends on the system's start-up files.
PLACE = re.compile(r'0x[0-9a-f]+|"(address|file_offset)":\d+')


def comparable(output):
    return [" ".join(PLACE.sub("PLACE", line).split()) for line in output.splitlines()]


def check_commands(block):
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, shown = step.split("\n", 1)
        run = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        difference = list(difflib.unified_diff(comparable(shown), comparable(run.stdout)))
        if run.returncode or difference:
            sys.exit("\n".join([f"$ {command}", f"status {run.returncode}", *difference]))
        print("ran", command)


def main(page, examples):
    sources = [file.read_text() for file in examples.iterdir()]
    for language, block in BLOCK.findall(page.read_text()):
        if language == "console":
            check_commands(block)
        elif language in ("c", "cpp") and not any(block in source for source in sources):
            sys.exit(f"No file in {examples} has this:\n{block}")


main(*map(Path, sys.argv[1:]))
