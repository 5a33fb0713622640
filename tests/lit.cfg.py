"""Run by `cargo xtask test` and `cargo xtask hooks`, which give the parameters."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

tools = Path(lit_config.params["prefix"]) / "bin"
here = Path(__file__).parent
sys.path.append(str(here))


def ask(flag: str) -> str:
    return subprocess.check_output([tools / "llvm-config", flag], text=True).strip()


def quoted(*words: object) -> str:
    return shlex.join(map(str, words))


config.name = "Throughline"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = lit_config.params["output"]
config.environment["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
for variable, param in [("THROUGHLINE_HOOK_OFF", "hook-off"), ("THROUGHLINE_HOOK_LOG", "hook-log")]:
    if param in lit_config.params:
        config.environment[variable] = lit_config.params[param]
if ask("--assertion-mode") == "ON":
    config.available_features.add("asserts")
optional_tools = ["autoreconf", "ccache", "chromium", "clang-22", "eu-strip", "gdb", "ld.gold"]
optional_tools += ["ld.lld-22", "llvm-mc-22", "meson", "mold", "qemu-arm"]
config.available_features.update(filter(shutil.which, optional_tools))
config.available_features.update(ask("--targets-built").split())
config.available_features.add("toolchain" if (tools / "clang").exists() else "wrapper")

major = ask("--version").split(".")[0]
config.available_features.add(f"line-{major}")
# What the wrapper runs. The other uses of clang-22 serve every line.
config.environment["THROUGHLINE_CLANG"] = os.environ.get("THROUGHLINE_CLANG", "")
config.stock_clang = shutil.which(config.environment["THROUGHLINE_CLANG"] or f"clang-{major}")
if config.stock_clang:
    config.available_features.add("stock-clang")
    config.clang_headers = Path(config.stock_clang).resolve().parent.parent / "include"
    if all((config.clang_headers / name).is_dir() for name in ("clang/AST", "llvm/ADT")):
        config.available_features.add("clang-headers")

# Cargo finds its toolchain by these, and the fork reads only the bitcode of an LLVM that is no newer.
for variable in {"HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"} & set(os.environ):
    config.environment[variable] = os.environ[variable]
rustc = subprocess.check_output(["rustc", "-vV"], text=True)
if int(re.findall(r"LLVM version: (\d+)", rustc)[0]) <= int(major):
    config.available_features.add("rustc")

plugin_flags = ["-std=c++17", "-fno-rtti", "-fPIC", "-shared", f"-I{ask('--includedir')}"]
config.substitutions = [
    # A one-letter kind for each instruction keeps the expected listings short.
    (
        "%llc",
        "llc -mtriple=x86_64-linux -verify-machineinstrs -carry-audit=strict -o -"
        " -carry-metadata=a,b,c,d,e,f,checked:all",
    ),
    (
        "%opt",
        "opt -mtriple=x86_64-linux -S -carry-audit=strict -carry-metadata=a,b,c,d,e,f,checked:all",
    ),
    ("%check-ir", "%python %{tests}/ir_listing.py | FileCheck --match-full-lines"),
    (
        "%check-accesses",
        "%python %{tests}/ir_listing.py | grep -E '^(load|store|call|invoke|end$|.*:$)'"
        " | FileCheck --match-full-lines",
    ),
    ("%selected", "-stop-after=finalize-isel"),
    ("%final", "-stop-after=stack-frame-layout"),
    ("%last", "-stop-after=check-if-convert"),
    ("%check", "%python %{tests}/listing.py | FileCheck --match-full-lines"),
    ("%build-plugin", quoted(lit_config.params["compiler"], *plugin_flags)),
    ("%cc", quoted(lit_config.params["c-compiler"])),
    ("%package", "bash %{tests}/rust/Inputs/package.sh"),
    ("%{built}", "throughline/" + re.findall(r"host: (\S+)", rustc)[0]),
    ("%located", "%python %{tests}/located.py"),
    ("%{major}", major),
    # LLVM 23 aligns functions with a directive that older GNU assemblers lack.
    ("%as", "sed /.prefalign/d | as"),
    ("%{frame-pass}", "prologepilog" if major == "22" else "prolog-epilog"),
    ("%{prefix}", quoted(tools.parent)),
    ("%python", quoted(sys.executable)),
    ("%{tests}", quoted(here)),
    ("%{examples}", quoted(here.parent / "examples")),
]
