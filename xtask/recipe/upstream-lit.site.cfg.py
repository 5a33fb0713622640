"""Stands in for the file that CMake writes for LLVM's tests, and for lld's, if it builds them."""

import re
import struct
import subprocess
import sys
from pathlib import Path

import lit.llvm

source = Path(lit_config.params["source"])
site = Path(lit_config.params["site"])
project = Path(__file__).parent.parent.name
tests = source / project / "test"
header = Path(lit_config.params["prefix"], "include/llvm/Config/llvm-config.h").read_text()


def ask(flag: str) -> str:
    return subprocess.check_output([site / "bin/llvm-config", flag], text=True).strip()


def is_on(macro: str) -> bool:
    return re.search(rf"^#define {macro}( 1)?$", header, re.MULTILINE) is not None


# What is not set below describes a feature that the build leaves out.
template = (tests / "lit.site.cfg.py.in").read_text()
for name in re.findall(r"^config\.(\w+) =", template, re.MULTILINE):
    setattr(config, name, "")

config.host_triple = config.target_triple = config.llvm_host_triple = ask("--host-target")
config.targets_to_build = ask("--targets-built")
config.enable_assertions = ask("--assertion-mode") == "ON"
config.enable_backtrace = True
config.enable_threads = is_on("LLVM_ENABLE_THREADS")
config.has_logf128 = is_on("LLVM_HAS_LOGF128")
config.have_zlib = is_on("LLVM_ENABLE_ZLIB")
config.have_zstd = is_on("LLVM_ENABLE_ZSTD")
config.sizeof_void_p = struct.calcsize("P")
config.llvm_src_root = str(source / "llvm")
config.llvm_obj_root = str(site / "llvm")
config.lld_obj_root = str(site / "lld")
config.llvm_tools_dir = config.lld_tools_dir = str(site / "bin")
config.python_executable = sys.executable

lit.llvm.initialize(lit_config, config)
lit_config.load_config(config, str(tests / "lit.cfg.py"))
