"""Gives stock clang `#pragma throughline`, by a plugin that is compiled when first needed."""

from __future__ import annotations

import fcntl
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

from .command import Command, Refusal, llvm_major, run, without

PRAGMA = re.compile(rb"^\s*#\s*pragma\s+throughline\b", re.MULTILINE)

# The actions of cc1 that parse a function's body into a file, or that check it.
PARSES = {
    "-emit-llvm",
    "-emit-llvm-bc",
    "-emit-module-interface",
    "-emit-pch",
    "-emit-reduced-module-interface",
    "-fsyntax-only",
}


def cache_folder() -> Path:
    users = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("THROUGHLINE_CACHE") or users / "throughline").absolute()


class Plugin:
    def __init__(self, prefix: Path, clang: str) -> None:
        self.prefix = prefix
        self.clang = Path(clang).resolve()
        self.sources = sorted((prefix / "share" / "throughline" / "pragma").iterdir())
        installed = self.clang.stat()
        key = hashlib.sha256(f"{self.clang} {installed.st_size} {installed.st_mtime}".encode())
        syntax = prefix / "include/llvm/Throughline/Features/SourceMarkers/MarkerSyntax.h"
        for file in [*self.sources, syntax, prefix / "include/llvm/IR/TagPolicies.h"]:
            key.update(file.read_bytes())
        self.file = cache_folder() / "pragma-plugins" / f"{key.hexdigest()[:16]}.so"

    def build(self) -> None:
        headers = self.clang.parent.parent / "include"
        if not all((headers / name).is_dir() for name in ("clang/AST", "llvm/ADT")):
            major = llvm_major(self.prefix)
            raise Refusal(
                f"#pragma throughline needs clang's headers in {headers}: "
                f"apt install libclang-{major}-dev llvm-{major}-dev, or with conda-forge's clang, "
                "add its packages clangdev and llvmdev. The macros of throughline.h need none"
            )
        self.file.parent.mkdir(parents=True, exist_ok=True)
        # Under make -j, one compiles and the others wait.
        with self.file.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if self.file.exists():
                return
            print(f"note: compiling the pragma's plugin, once, to {self.file}", file=sys.stderr)
            partial = self.file.with_suffix(".partial")
            # As one file, clang's headers are read once. Only what stock LLVM lacks is found
            # among this install's headers.
            whole = "".join(f'#include "{f.name}"\n' for f in self.sources if f.suffix == ".cpp")
            command = [str(self.clang), "--driver-mode=g++", "-std=c++17", "-fno-rtti", "-DNDEBUG"]
            command += ["-I", str(self.sources[0].parent), "-isystem", str(headers)]
            command += ["-idirafter", str(self.prefix / "include"), "-fPIC", "-shared"]
            run([*command, "-xc++", "-", "-o", str(partial)], input=whole.encode(), check=True)
            partial.rename(self.file)


def is_used(job: Command, stdin: Path | None) -> bool:
    """Preprocesses, since the pragma may come from a header or a macro."""
    if not stdin and Path(job[-1]).is_fifo():
        return True  # It can be read only once.
    rest = [word for word in without(job[2:], {"-o", "-dependency-file"}) if word not in PARSES]
    source = stdin.read_bytes() if stdin else None
    scan = run(
        [*job[:2], "-E", *rest], input=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    return bool(PRAGMA.search(scan.stdout))


def with_plugin(prefix: Path, job: Command, stdin: Path | None) -> Command:
    """The cc1 job, loading the plugin unless it is sure not to need it."""
    if not PARSES.intersection(job) or job[-2] == "ir":
        return job
    plugin = Plugin(prefix, job[0])
    if not plugin.file.exists():
        if not is_used(job, stdin):
            return job
        plugin.build()
    return [*job[:2], "-load", str(plugin.file), *job[2:]]
