"""Stands in for the file that CMake writes when LLVM is built with its tests."""

import re
import subprocess
import sys
from pathlib import Path

import lit.llvm

source = Path(lit_config.params["source"])
output = Path(lit_config.params["output"])


def ask(flag: str) -> str:
    return subprocess.check_output([output / "bin/llvm-config", flag], text=True).strip()


# What is not set below describes a feature that the build leaves out.
template = (source / "test/lit.site.cfg.py.in").read_text()
for name in re.findall(r"^config\.(\w+) =", template, re.MULTILINE):
    setattr(config, name, "")

config.host_triple = config.target_triple = config.llvm_host_triple = ask("--host-target")
config.targets_to_build = ask("--targets-built")
config.enable_assertions = ask("--assertion-mode") == "ON"
config.enable_threads = True
config.llvm_src_root = str(source)
config.llvm_obj_root = str(output)
config.llvm_tools_dir = str(output / "bin")
config.python_executable = sys.executable

lit.llvm.initialize(lit_config, config)
lit_config.load_config(config, str(source / "test/lit.cfg.py"))
