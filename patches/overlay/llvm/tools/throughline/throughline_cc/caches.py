"""Tells ccache and make that an object depends on the plugins, as our own clang does."""

from __future__ import annotations

import hashlib
import os
import sys
from pathlib import Path

from .arguments import Arguments
from .command import Command, values


def plugin_files(given: Arguments) -> list[str]:
    loaded = values([option.lstrip("-") for option in given.llvm_options], "load=")
    return [path for path in [*given.pass_plugins, *loaded] if os.path.isfile(path)]


def dependencies(given: Arguments) -> Command:
    return [f"-fdepfile-entry={path}" for path in plugin_files(given)]


def line_markers(path: str) -> bytes:
    """ccache hashes each file that a marker names, and else the text."""
    name = path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    digest = hashlib.sha256(Path(path).read_bytes()).hexdigest()
    return os.fsencode(f'# 1 "{name}"\n# 1 "<plugin {digest}>"\n')


def mark_preprocessed(job: Command, given: Arguments) -> None:
    if "-E" not in job or "-P" in job or "-dM" in job:
        return
    markers = b"".join(map(line_markers, plugin_files(given)))
    output = values(job, "-o")[-1]
    if output == "-":
        sys.stdout.buffer.write(markers)
    elif markers:
        with open(output, "ab") as file:
            file.write(markers)
