"""Reads a `clang -cc1` job, and knows which part of the compiler acts on each option."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .command import Command

BACK_END, REFUSED, FRONT_END = "back end", "refused", "front end"
JOINED, SEPARATE, EITHER, BOTH = "*", ":", "?", "&"


@dataclass
class Option:
    name: str
    value: str
    part: str
    # As it stands in the job.
    word: str


@cache
def table() -> dict[str, tuple[str, str]]:
    """By name: the part, and how the value is given."""
    known, part = {}, ""
    for line in Path(__file__).with_name("options.txt").read_text().splitlines():
        if line.startswith("["):
            part = line.strip("[]")
        elif not line.startswith("#"):
            for word in line.split():
                form = word[-1] if word[-1] in (JOINED, SEPARATE, EITHER, BOTH) else ""
                known[word.removesuffix(form)] = part, form
    return known


def name_in(text: str) -> str | None:
    """As in clang, the longest name that fits."""
    if text in table():
        return text
    starts = (text[:end] for end in range(min(len(text), 64), 0, -1))
    takes_rest = (JOINED, EITHER, BOTH)
    return next((name for name in starts if table().get(name, ("", ""))[1] in takes_rest), None)


def parse(job: Command) -> Iterator[Option]:
    words = iter(job[2:])
    for word in words:
        text = word.removeprefix("-").removeprefix("-")
        if word == "-" or not word.startswith("-"):
            yield Option("input", word, BACK_END, word)
        elif name := name_in(text):
            part, form = table()[name]
            is_apart = form in (SEPARATE, BOTH) or (form == EITHER and text == name)
            yield Option(name, next(words, "") if is_apart else text[len(name) :], part, word)
        else:
            yield Option(text, "", REFUSED, word)
