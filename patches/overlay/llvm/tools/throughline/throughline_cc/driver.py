"""Asks clang's driver which jobs it would run, so that every option means what it does there."""

from __future__ import annotations

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from .arguments import split_words
from .command import Command, Refusal, run, values

CLANG = "clang-22"

JOB = re.compile(r'^(?: "(?:\\.|[^"\\])*")+\n', re.MULTILINE | re.DOTALL)
BANNER = re.compile(
    r"^(.*clang version |Target: |Thread model: |InstalledDir: |Build config: | \(in-process\)).*\n",
    re.MULTILINE,
)


@dataclass
class Plan:
    jobs: list[Command]
    # The driver's own warnings.
    messages: str


def stock_clang() -> str:
    """The toolchain profile's clang has the same name, but comes without its headers."""
    folders = [name for name in os.get_exec_path() if not Path(name, "throughline-cc").exists()]
    found = shutil.which(CLANG, path=os.pathsep.join(folders)) or shutil.which(CLANG)
    if not found:
        raise Refusal(
            f"{CLANG} is the front end, and is not on PATH: apt install {CLANG}. "
            "If your distribution lacks it, add the repository that apt.llvm.org shows"
        )
    return found


def command(prefix: Path, is_cxx: bool, arguments: Command) -> Command:
    added = ["-idirafter", str(prefix / "include")]
    if sys.stderr.isatty():
        # The driver, whose output is captured, cannot tell.
        added.append("-fcolor-diagnostics")
    if values(arguments, "-fuse-ld=")[-1:] in ([], ["lld"]):
        added += ["-fuse-ld=lld", f"--ld-path={prefix / 'bin' / 'ld.lld'}"]
    return [
        stock_clang(),
        *(["--driver-mode=g++"] if is_cxx else []),
        "--start-no-unused-arguments",
        *added,
        "--end-no-unused-arguments",
        *arguments,
    ]


def plan(driver: Command, scratch: Path) -> Plan | None:
    """None if the driver has only something to say, such as its version or an error."""
    asked = run(
        [driver[0], "-###", *driver[1:]],
        capture_output=True,
        env={**os.environ, "TMPDIR": str(scratch)},
    )
    text = os.fsdecode(asked.stderr)
    jobs = [split_words(job) for job in JOB.findall(text)]
    messages = JOB.sub("", text)
    if "-v" not in driver:
        messages = BANNER.sub("", messages)
    if jobs and asked.returncode != 0:
        raise Refusal(f"{CLANG} rejects the arguments:\n{messages.rstrip()}")
    return Plan(jobs, messages) if jobs else None
