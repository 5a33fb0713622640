"""Compiles with seeded sets of flags from clang's own table, by stock clang and by the wrapper.

Usage: draw_flags.py CLANG OPTIONS.INC PREFIX SETS [FIRST-SEED]
"""

import random
import re
import subprocess
import sys
from pathlib import Path

clang, table_file, prefix, sets, *first_seed = sys.argv[1:]
table = re.sub(r",\n +", ", ", Path(table_file).read_text())
source = Path(__file__).with_name("varied.cpp")
wrapper = f"{prefix}/bin/throughline-cc"

KNOWN_TO_MATTER = [
    "",
    "-O1 -g -fPIC -ffunction-sections -fdata-sections",
    "-O2 -march=haswell -ffp-contract=fast -fno-pic",
    "-O3 -fno-vectorize -fno-unroll-loops -mcmodel=large",
    "-O2 -Xclang -target-feature -Xclang +avx2",
    "-O2 -fsjlj-exceptions",
    "-O2 -flto -funified-lto",
    "-O2 -flto=thin -fsplit-lto-unit",
    "-O2 -flto",
    "-O1 -fvectorize -fslp-vectorize",
    "-Oz -fvectorize",
    "-Oz",
    f"-O2 -DINCLUDES_BYTES -I{source.parent}",
    "-O3 -ffast-math -march=skylake -fveclib=libmvec",
    "-O2 -g -gz -Wa,--noexecstack",
    "-O2 -fno-integrated-as",
    "-O2 -g -gsplit-dwarf -fdebug-info-for-profiling",
]
# They put the compiler's own command into the object, or need files that are not here.
LEFT_OUT = re.compile(r"record-(gcc-switches|command-line)|crash|driver-only|syntax-only|^-fmodule")


def options():
    pattern = r"^OPTION\(\d+, \d+ /\* (.*?) \*/, \w+, (\w+), \w+, \w+, (.*)$"
    return re.findall(pattern, table, re.MULTILINE)


def drawable_flags():
    for name, kind, rest in options():
        if name[:2] in ("-f", "-m", "-g") and "DefaultVis" in rest and not LEFT_OUT.search(name):
            if kind == "Flag":
                yield name
            elif choices := re.search(r', "([\w.,-]+)", \d+\)$', rest):
                yield from (name + value for value in choices[1].split(","))


def compile_with(compiler, flags):
    """The output, or else None and what the compiler said."""
    output = Path("out.o")
    output.unlink(missing_ok=True)
    done = subprocess.run([compiler, "-w", "-c", source, "-o", output, *flags], capture_output=True)
    if done.returncode != 0 or not output.exists():
        return None, done.stderr.decode(errors="replace")
    if not output.read_bytes().startswith(b"BC"):
        return output.read_bytes(), ""
    # It may hold two modules, each of which gets a file.
    subprocess.run([f"{prefix}/bin/llvm-dis", output, "-o", "text"], check=True)
    text = ""
    for module in sorted(Path().glob("text*")):
        text += module.read_text()
        module.unlink()
    # The order of a module's flags means nothing.
    text = re.sub(r'hash: \(.*?\)|!\d+(?= = .*!"(UnifiedLTO|EnableSplitLTOUnit)")', "", text)
    return sorted(text.splitlines()) if "UnifiedLTO" in text else text, ""


def is_accepted(flags):
    command = [clang, "-Werror=unused-command-line-argument", "-###", "-c", source, *flags]
    return subprocess.run(command, capture_output=True).returncode == 0


def draw(seed, choices):
    rng = random.Random(seed)
    flags = [rng.choice(["-O0", "-O1", "-O2", "-O2", "-O3", "-Os", "-Oz"])]
    flags += rng.choice([[], ["-g"]])
    while len(flags) < 7:
        flags += [flag for flag in [rng.choice(choices)] if is_accepted([*flags, flag])]
    return flags


listed = Path(prefix, "share/throughline/throughline_cc/options.txt").read_text().split()
listed = {word.rstrip("*:?&") for word in listed}
of_cc1 = {name for name, _, rest in options() if "CC1Option" in rest and name.startswith("-")}
unlisted = sorted(name for name in of_cc1 if name.lstrip("-") not in listed)
assert len(of_cc1) > 1000 and not unlisted, unlisted

choices, first = list(drawable_flags()), int(*first_seed or [0])
drawn = [draw(seed, choices) for seed in range(first, first + int(sets))]
counts = {"the same": 0, "refused": 0, "wrong": 0}
for flags in [*map(str.split, KNOWN_TO_MATTER), *drawn]:
    expected, _ = compile_with(clang, flags)
    if expected is None:
        assert flags in drawn, flags
        continue
    got, said = compile_with(wrapper, flags)
    is_refused = flags in drawn and "needs clang's own back end" in said
    verdict = "the same" if got == expected else "refused" if is_refused else "wrong"
    counts[verdict] += 1
    if verdict != "the same":
        print(f"{verdict}: {' '.join(flags)}\n  {said.strip()[:300]}")
print(f"{sum(counts.values())} sets:", ", ".join(f"{n} {what}" for what, n in counts.items()))
sys.exit(counts["wrong"] != 0)
