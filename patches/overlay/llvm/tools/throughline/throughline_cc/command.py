"""Command lines: reading their options, and running them."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

Command = list[str]

# Well below the size at which Linux refuses to start a program.
LONGEST_COMMAND = 100_000

USE_TOOLCHAIN = "use the throughline-cc of `cargo xtask build-llvm --profile toolchain`"


class Refusal(Exception):
    """Something that the user has to change."""


@cache
def llvm_major(prefix: Path) -> int:
    """That of the install, and so of the clang that it needs."""
    header = prefix / "include/llvm/Config/llvm-config.h"
    found = re.search(r"#define LLVM_VERSION_MAJOR (\d+)", header.read_text())
    if not found:
        raise Refusal(f"{header} names no version, so this install is damaged")
    return int(found[1])


def values(command: Command, option: str) -> list[str]:
    """The values of `-option VALUE`, or of `-option=VALUE` if `option` ends in `=`."""
    if option.endswith("="):
        return [word[len(option) :] for word in command if word.startswith(option)]
    return [command[at + 1] for at, word in enumerate(command[:-1]) if word == option]


def without(command: Command, options: Container[str]) -> Command:
    """Drops the `options`, each with the word after it."""
    kept = []
    words = iter(command)
    for word in words:
        if word in options:
            next(words, None)
        else:
            kept.append(word)
    return kept


@contextmanager
def shortened(command: Command) -> Iterator[Command]:
    if sum(map(len, command)) < LONGEST_COMMAND:
        yield command
        return
    with tempfile.NamedTemporaryFile(suffix=".rsp") as file:
        escaped = (re.sub(r"""([\s\\'"])""", r"\\\1", word) for word in command[1:])
        file.write(os.fsencode("\n".join(escaped)))
        file.flush()
        yield [command[0], f"@{file.name}"]


def run(command: Command, **options: Any) -> subprocess.CompletedProcess[bytes]:
    with shortened(command) as short:
        # make's job server and a shell's <(...) are inherited descriptors.
        return subprocess.run(short, close_fds=False, **options)
