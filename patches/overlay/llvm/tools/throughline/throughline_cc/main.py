"""Runs the driver's jobs, with this install's llc and ld.lld in place of clang's back end."""

from __future__ import annotations

import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from . import arguments, backend, caches, driver, pragma
from .command import USE_TOOLCHAIN, Command, Refusal, run, values, without

MAKES_IR = {"-emit-llvm", "-emit-llvm-bc"}
MAKES_CODE = {"-emit-obj", "-S"}


def uses_back_end(job: Command) -> bool:
    return job[1] == "-cc1" and bool((MAKES_IR | MAKES_CODE).intersection(job))


@contextmanager
def removed_on_failure(output: Path) -> Iterator[None]:
    """make would take a partial or an old output for a good one."""
    try:
        yield
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        if output.is_file() and not output.is_symlink():
            output.unlink()
        raise


@dataclass
class Compiler:
    prefix: Path
    scratch: Path
    given: arguments.Arguments

    def tool(self, name: str) -> str:
        return str(self.prefix / "bin" / name)

    def step(self, command: Command, stdin: Path | None = None) -> None:
        if self.given.dry_run or "-v" in self.given.for_clang:
            redirection = f" < {shlex.quote(str(stdin))}" if stdin else ""
            print(f" {shlex.join(command)}{redirection}", file=sys.stderr)
        if not self.given.dry_run:
            with stdin.open("rb") if stdin else nullcontext() as source:
                run(command, stdin=source, check=True)

    def refused_in(self, plan: driver.Plan) -> list[str]:
        jobs = filter(uses_back_end, plan.jobs)
        llc, own = self.tool("llc"), values(self.given.for_clang, "-Xclang")
        return [word for job in jobs for word in backend.refused(job, llc, own)]

    def flag_behind(self, refused: str, clang: Command) -> str:
        """The user's flag without which the driver would not have asked for that."""
        if refused in self.given.for_clang:
            return refused
        for flag in reversed(self.given.for_clang):
            if flag.startswith("-") and not flag.startswith(("-I", "-D", "-U", "-L", "-l")):
                with suppress(Refusal):
                    rest = [word for word in clang if word != flag]
                    plan = driver.plan(self.prefix, rest, self.scratch)
                    compiles = plan and any(map(uses_back_end, plan.jobs))
                    if plan and compiles and refused not in self.refused_in(plan):
                        return flag
        return refused

    def run_job(self, job: Command) -> None:
        if job[1] == "-cc1":
            job = [*job[:2], *caches.dependencies(self.given), *job[2:]]
        if uses_back_end(job):
            with removed_on_failure(Path(values(job, "-o")[-1])):
                self.compile(job)
        elif job[1] == "-cc1":
            self.front_end(job)
            if not self.given.dry_run:
                caches.mark_preprocessed(job, self.given)
        elif Path(job[0]).resolve() == Path(self.tool("ld.lld")).resolve():
            self.link(job)
        elif any(word.startswith("-plugin-opt=") for word in job):
            raise Refusal("LTO in another linker would lose the tags: leave out -fuse-ld")
        else:
            self.step(job)

    def front_end(self, job: Command) -> None:
        # Stock clang does not know the fork's options.
        job = without(job, {"-mllvm"})
        if self.given.dry_run:
            return self.step(job)
        source = None
        if job[-1] in ("-", "/dev/stdin"):
            # The search for a pragma reads it too.
            source = self.scratch / "stdin"
            source.write_bytes(sys.stdin.buffer.read())
        self.step(pragma.with_plugin(self.prefix, job, source), source)

    def compile(self, job: Command) -> None:
        if not MAKES_CODE.intersection(job) and "-disable-llvm-passes" in job:
            return self.front_end(job)

        # The order of a value's uses breaks ties in later passes, as it does inside clang.
        # As text, since to write bitcode is to assemble `asm` with no -I for its `.incbin`.
        module = self.scratch / "front-end.ll"
        action = ["-emit-llvm", "-emit-llvm-uselists", "-disable-llvm-passes", "-o", str(module)]
        rest = [word for word in without(job[2:], {"-o"}) if word not in MAKES_IR | MAKES_CODE]
        self.front_end([*job[:2], *rest[:-3], *action, *rest[-3:]])

        # Plugins come before the options that they may define.
        llc = [self.tool("llc"), *(f"-load-pass-plugin={path}" for path in self.given.pass_plugins)]
        llc += [*backend.llc_options(job), *self.given.llvm_options]
        self.step([*llc, "-o", values(job, "-o")[-1], str(module)])

    def link(self, job: Command) -> None:
        plugins = self.given.pass_plugins
        added = [f"--load-pass-plugin={plugin}" for plugin in plugins]
        for option in [*(f"-load={plugin}" for plugin in plugins), *self.given.llvm_options]:
            added += ["-mllvm", option]
        self.step([job[0], *added, *job[1:]])


def build(prefix: Path, name: str, words: Command) -> int:
    given = arguments.parse(words)
    clang = driver.command(prefix, "++" in name, given.for_clang)
    with tempfile.TemporaryDirectory(prefix="throughline-") as scratch:
        plan = driver.plan(prefix, clang, Path(scratch))
        if plan is None:
            return run(clang).returncode
        sys.stderr.write(plan.messages)
        compiler = Compiler(prefix, Path(scratch), given)
        if refused := compiler.refused_in(plan):
            flag = compiler.flag_behind(refused[0], clang)
            raise Refusal(f"{flag} needs clang's own back end: {USE_TOOLCHAIN}")
        for job in plan.jobs:
            compiler.run_job(job)
    return 0


def main(prefix: Path, argv: Command) -> int:
    name = Path(argv[0]).name
    # An exception, unlike the default action, lets the temporary files be removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return build(prefix, name, argv[1:])
    except subprocess.CalledProcessError as failure:
        if failure.returncode > 0:
            return failure.returncode
        problem = f"{failure.cmd[0]} was ended by {signal.Signals(-failure.returncode).name}"
    except (Refusal, OSError) as error:
        problem = str(error)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    print(f"{name}: error: {problem}", file=sys.stderr)
    return 1
