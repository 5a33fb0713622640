"""Builds Lua in two folders, once with -g, and checks its stable IDs.

Usage: check_lua.py "$(cargo xtask prefix)" lua-5.4.4/src [COMPILER-FLAG...]

It fails unless both builds have the same IDs, all distinct, and 99% of the calls that objdump
finds in the program's own functions map back to an IR call that can be their origin.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INDIRECT = "*"


def output(*command: str | Path, given: str = "") -> str:
    return subprocess.check_output(command, input=given, text=True)


def build(tools: Path, sources: Path, folder: Path, flags: list[str]) -> None:
    shutil.copytree(sources, folder)
    # luac.c is a second program.
    files = sorted(file for file in folder.glob("*.c") if file.name != "luac.c")
    ids = ["-mllvm", "-assign-ids", "-mllvm", f"-assign-ids-save={folder / 'ir'}"]
    output(tools / "throughline-cc", "-O2", *flags, *ids, *files, "-lm", "-o", folder / "program")


def saved_ir(folder: Path) -> list[str]:
    return [file.read_text() for file in sorted((folder / "ir").glob("*.ll"))]


def ids_in(modules: list[str]) -> Iterator[str]:
    """The ID of each instruction, in order."""
    for text in modules:
        numbers = dict(re.findall(r"^(!\d+) = !\{i64 (\d+)\}$", text, re.MULTILINE))
        yield from (numbers[node] for node in re.findall(r", !ir\.id (!\d+)", text))


def machine_calls(program: Path, defined: set[str]) -> Iterator[tuple[str, str]]:
    """The address and callee of each call and direct tail call."""
    function = ""
    for line in output("objdump", "-d", "--no-show-raw-insn", program).splitlines():
        if heading := re.fullmatch(r"\w+ <([^.>]*).*>:", line):
            function = heading[1]
        elif function not in defined:
            continue
        elif indirect := re.match(r" *(\w+):\tcall +\*", line):
            yield indirect[1], INDIRECT
        elif direct := re.match(r" *(\w+):\t(call|j\w+) +\w+ <([^.@+>]+)[^+>]*>", line):
            if direct[2] == "call" or direct[3] != function:
                yield direct[1], direct[3]


def ir_callee(instruction: str) -> str | None:
    call = re.match(r"(?:%\S+ = )?(?:\w*tail )?call .*?([@%])([-\w.$]+)\(", instruction)
    return call and (call[2] if call[1] == "@" else INDIRECT)


def verdict(callee: str, origins: list[str], defined: set[str]) -> str | None:
    """Why one of the IR instructions can be the origin of a call of `callee`."""
    callees = {name for name in map(ir_callee, origins) if name}
    if callee in callees:
        return "the same callee"
    if INDIRECT in callees:
        return "an indirect call made direct"
    library = {name for name in callees - defined if not name.startswith("llvm.lifetime")}
    if library and callee != INDIRECT and callee not in defined:
        return "an intrinsic or a library call rewritten"
    return None


def check_calls(tools: Path, folder: Path) -> bool:
    modules = "".join(saved_ir(folder))
    defined = set(re.findall(r"^define (?!available_externally).*?@(\w+)", modules, re.MULTILINE))
    calls = dict(machine_calls(folder / "program", defined))
    origins: dict[str, list[str]] = {address: [] for address in calls}
    inputs = (folder / "program", "--ir", folder / "ir")
    answers = output(tools / "llvm-tags", "origin", "--json", *inputs, given="\n".join(calls))
    for line in answers.splitlines():
        answer = json.loads(line)
        if answer.get("ir") and answer["source"]:
            origins[answer["query"]].append(answer["ir"])

    verdicts = {at: verdict(callee, origins[at], defined) for at, callee in calls.items()}
    reasons = [reason for reason in verdicts.values() if reason]
    share = len(reasons) / len(calls)
    print(f"calls that map back to an IR call and a line: {len(reasons)}/{len(calls)}, {share:.2%}")
    for reason in sorted(set(reasons)):
        print(f"  {reasons.count(reason)}: {reason}")
    for at in (at for at, reason in verdicts.items() if not reason):
        print(f"  missed: the call of {calls[at]} at {at}, from {origins[at][:2]}")
    return share >= 0.99


def main(prefix: str, sources: str, *flags: str) -> bool:
    tools = Path(prefix) / "bin"
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        plain, debug = Path(scratch, "one"), Path(scratch, "another", "folder")
        builds = [
            pool.submit(build, tools, Path(sources), plain, [*flags]),
            pool.submit(build, tools, Path(sources), debug, [*flags, "-g"]),
        ]
        for started in builds:
            started.result()

        ids = list(ids_in(saved_ir(plain)))
        are_same = ids == list(ids_in(saved_ir(debug)))
        print(f"IDs: {len(ids)}, distinct: {len(set(ids))}, the same in both builds: {are_same}")
        print(output(tools / "llvm-tags", "collisions", debug / "program"), end="")
        return check_calls(tools, debug) and are_same and len(set(ids)) == len(ids)


if __name__ == "__main__":
    if len(sys.argv) < 3 or not any(Path(sys.argv[2]).glob("*.c")):
        sys.exit(__doc__)
    sys.exit(not main(*sys.argv[1:]))
