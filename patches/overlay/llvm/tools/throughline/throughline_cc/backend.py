"""Gives llc the options of a `clang -cc1` job, or refuses the job."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from . import options
from .command import Command, run, values

# The sanitizers that are passes. The front end does the work of the others.
SANITIZER_PASSES = {
    "address",
    "alloc-token",
    "dataflow",
    "hwaddress",
    "kernel-address",
    "kernel-hwaddress",
    "kernel-memory",
    "local-bounds",
    "memory",
    "numerical",
    "realtime",
    "thread",
    "type",
}

# cc1's option, and LLVM's own that it stands for.
LLVM_OPTIONS = {
    "mllvm": "{}",
    "mdebug-pass": "-debug-pass={}",
    "mlimit-float-precision": "-limit-float-precision={}",
    "ftime-report": "-time-passes",
    "ftime-report=": "-time-passes",
}
# Other names for an option and its value.
ALIASES = {
    "compress-debug-sections": ("compress-debug-sections=", "zlib"),
    "disable-llvm-optzns": ("disable-llvm-passes", ""),
    "exception-model=": ("exception-model", ""),
    "flto": ("flto=", "full"),
    "no-integrated-as": ("fno-integrated-as", ""),
    "no-warnings": ("w", ""),
}


def lacked_by(llc: str, words: Command) -> list[str]:
    """Those of the driver's LLVM options that are of a target which is not built."""
    if not words:
        return []
    listed = run([llc, "--help-list-hidden"], capture_output=True, check=True).stdout
    known = set(re.findall(r"^ +-+([^\s=]+)", os.fsdecode(listed), re.MULTILINE))
    return [word for word in words if word.lstrip("-").partition("=")[0] not in known]


def refused(job: Command, llc: str, own: Command) -> list[str]:
    """The options that would be dropped. The user's `own` may be a plugin's."""
    words = [option.word for option in options.parse(job) if option.part == options.REFUSED]
    words += lacked_by(llc, [word for word in values(job, "-mllvm") if word not in own])
    passes = set(SANITIZER_PASSES)
    if not "".join(values(job, "-triple")).startswith(("x86_64", "aarch64", "riscv")):
        passes.add("kcfi")
    sanitizers = ",".join(values(job, "-fsanitize=")).split(",")
    return [f"-fsanitize={name}" for name in sanitizers if name in passes] + words


def llc_options(job: Command) -> Iterator[str]:
    for option in options.parse(job):
        name, value = ALIASES.get(option.name, (option.name, ""))
        value += option.value
        if name in LLVM_OPTIONS:
            yield LLVM_OPTIONS[name].format(value)
        elif option.part == options.BACK_END:
            # -O0, -Wall and -Rpass= have names of their own, and mean what -O, -W and -R would.
            if name[0] in "OWR":
                name, value = name[0], name[1:] + value
            yield f"-clang-option={name} {value}"
