"""Asks clang's driver which jobs it would run, so that every option means what it does there."""

from __future__ import annotations

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from .arguments import split_words
from .command import Command, Refusal, llvm_major, run, values

CLANG_VARIABLE = "THROUGHLINE_CLANG"

JOB = re.compile(r'^(?: "(?:\\.|[^"\\])*")+\n', re.MULTILINE | re.DOTALL)
BANNER = re.compile(
    r"^(.*clang version |Target: |Thread model: |InstalledDir: |Build config: "
    r"|Configuration file: | \(in-process\)).*\n",
    re.MULTILINE,
)


@dataclass
class Plan:
    jobs: list[Command]
    # The driver's own warnings.
    messages: str


def stock_clang(prefix: Path) -> str:
    if named := os.environ.get(CLANG_VARIABLE):
        found = shutil.which(named)
        if not found:
            raise Refusal(f"{CLANG_VARIABLE} is '{named}', and there is no such program")
        return found
    major = llvm_major(prefix)
    name = f"clang-{major}"
    # The toolchain profile's clang has the same name, but comes without its headers.
    folders = [it for it in os.get_exec_path() if not Path(it, "throughline-cc").exists()]
    found = shutil.which(name, path=os.pathsep.join(folders)) or shutil.which(name)
    if not found:
        raise Refusal(
            f"{name} is the front end, and is not on PATH: apt install {name}. "
            "If your distribution lacks it, add the repository that apt.llvm.org shows, or run "
            f"`micromamba create -p DIR -c conda-forge clang={major}` and set "
            f"{CLANG_VARIABLE}=DIR/bin/clang"
        )
    return found


def check_version(prefix: Path, clang: str, banner: str) -> None:
    """Another major version has other options and other IR."""
    found, major = re.search(r"clang version (\d+)", banner), llvm_major(prefix)
    if found and int(found[1]) != major:
        raise Refusal(
            f"{clang} is clang {found[1]}, and this install needs clang {major}: "
            f"set {CLANG_VARIABLE} to one"
        )


def command(prefix: Path, is_cxx: bool, arguments: Command) -> Command:
    added = ["-idirafter", str(prefix / "include")]
    if sys.stderr.isatty():
        # The driver, whose output is captured, cannot tell.
        added.append("-fcolor-diagnostics")
    if values(arguments, "-fuse-ld=")[-1:] in ([], ["lld"]):
        added += ["-fuse-ld=lld", f"--ld-path={prefix / 'bin' / 'ld.lld'}"]
    return [
        stock_clang(prefix),
        *(["--driver-mode=g++"] if is_cxx else []),
        "--start-no-unused-arguments",
        *added,
        "--end-no-unused-arguments",
        *arguments,
    ]


def plan(prefix: Path, driver: Command, scratch: Path) -> Plan | None:
    """None if the driver has only something to say, such as its version or an error."""
    asked = run(
        [driver[0], "-###", *driver[1:]],
        capture_output=True,
        env={**os.environ, "TMPDIR": str(scratch)},
    )
    text = os.fsdecode(asked.stderr)
    check_version(prefix, driver[0], text)
    jobs = [split_words(job) for job in JOB.findall(text)]
    messages = JOB.sub("", text)
    if "-v" not in driver:
        messages = BANNER.sub("", messages)
    if jobs and asked.returncode != 0:
        raise Refusal(f"{Path(driver[0]).name} rejects the arguments:\n{messages.rstrip()}")
    return Plan(jobs, messages) if jobs else None
