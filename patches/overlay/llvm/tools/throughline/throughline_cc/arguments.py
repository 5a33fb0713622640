"""The few of the user's arguments that clang's driver cannot be left to read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .command import USE_TOOLCHAIN, Command, Refusal

# The word after one of these is another tool's, even if it is `-mllvm`.
FORWARDERS = {"-Xclang", "-Xlinker", "-Xassembler", "-Xpreprocessor"}

QUOTED = r"""(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)')"""


@dataclass
class Arguments:
    for_clang: Command = field(default_factory=list)
    llvm_options: Command = field(default_factory=list)
    pass_plugins: list[str] = field(default_factory=list)
    dry_run: bool = False


def split_words(text: str) -> Command:
    """As clang splits a response file: unlike in a shell, a backslash escapes everywhere."""
    piece = re.compile(rf"{QUOTED}|(\\.|\S)", re.DOTALL)
    words = (word[0] for word in re.finditer(rf"(?:{piece.pattern})+", text, re.DOTALL))
    unquoted = (piece.sub(r"\1\2\3", word) for word in words)
    return [re.sub(r"\\(.)", r"\1", word, flags=re.DOTALL) for word in unquoted]


def expand_response_files(words: Command, reading: tuple[Path, ...] = ()) -> Iterator[str]:
    for word in words:
        file = Path(word[1:])
        if not word.startswith("@") or not file.exists():
            yield word
            continue
        if file.resolve() in reading:
            raise Refusal(f"the response file '{file}' includes itself")
        text = os.fsdecode(file.read_bytes()).removeprefix("\ufeff")
        yield from expand_response_files(split_words(text), (*reading, file.resolve()))


def parse(words: Command) -> Arguments:
    arguments = Arguments()
    rest = expand_response_files(words)
    for word in rest:
        name, equals, value = word.partition("=")
        if word in FORWARDERS or word == "-mllvm":
            following = next(rest, None)
            if following is None:
                raise Refusal(f"argument to '{word}' is missing")
            if word == "-mllvm":
                arguments.llvm_options.append(following)
            else:
                arguments.for_clang += [word, following]
        elif name == "-mllvm":
            arguments.llvm_options.append(value)
        elif name == "-fpass-plugin" and equals:
            # The dynamic loader would not look for a bare name in the current folder.
            arguments.pass_plugins.append(os.path.abspath(value))
        elif word == "-###":
            arguments.dry_run = True
        elif word.startswith("-MJ"):
            raise Refusal(f"-MJ would list stock clang's command: {USE_TOOLCHAIN}")
        else:
            arguments.for_clang.append(word)
    return arguments
