"""Turns the options of a `clang -cc1` job into those of opt and llc."""

from __future__ import annotations

from .command import Command, Refusal, values

# Options that only clang's own pass pipeline or code generator acts on.
UNSUPPORTED = {
    "-coverage-data-file": "--coverage",
    "-coverage-notes-file": "--coverage",
    "-fembed-bitcode": "-fembed-bitcode",
    "-ffat-lto-objects": "-ffat-lto-objects",
    "-fmemory-profile": "-fmemory-profile",
    "-fprofile-instrument": "profile instrumentation",
    "-fprofile-sample-use": "-fprofile-sample-use",
    "-fsanitize-coverage": "-fsanitize-coverage",
    "-fthinlto-index": "-fthinlto-index",
    "-fexperimental-sanitize-metadata": "-fexperimental-sanitize-metadata",
    "-fprofile-instrument-use-path": "-fprofile-use",
    "-fsanitize-skip-hot-cutoff": "-fsanitize-skip-hot-cutoff",
    "-opt-record-file": "-fsave-optimization-record",
    "-stack-usage-file": "-fstack-usage",
    "--compress-debug-sections=zlib": "-gz",
    "--compress-debug-sections=zstd": "-gz",
}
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

# cc1's option, and the same for both tools. A name that ends in `=` takes the value along.
SHARED = {
    "-Rpass=": "-pass-remarks=",
    "-Rpass-analysis=": "-pass-remarks-analysis=",
    "-Rpass-missed=": "-pass-remarks-missed=",
    "-fveclib=libmvec": "-vector-library=LIBMVEC",
    "-fveclib=SVML": "-vector-library=SVML",
    "-ffp-contract=fast": "-fp-contract=fast",
    "-mcmodel=": "-code-model=",
    "-mlarge-data-threshold=": "-large-data-threshold=",
    "-mrelocation-model": "-relocation-model=",
    "-target-abi": "-target-abi=",
    "-target-cpu": "-mcpu=",
}
OPTIMIZER = {
    "-fdebug-info-for-profiling": "-debug-info-for-profiling",
    "-fdebug-pass-manager": "-debug-pass-manager",
    "-fdevirtualize-speculatively": "-enable-devirtualize-speculatively",
    "-fexperimental-loop-fusion": "-enable-loopfusion",
    "-floop-interchange": "-enable-loopinterchange",
    "-fmerge-functions": "-enable-merge-functions",
    "-fpseudo-probe-for-profiling": "-pseudo-probe-for-profiling",
}
CODE_GENERATOR = {
    "--crel": "-crel",
    "--gsframe": "-gsframe",
    "-I": "-I=",
    "-debugger-tuning=": "-debugger-tune=",
    "-enable-tlsdesc": "-enable-tlsdesc",
    "-faddrsig": "-addrsig",
    "-falign-loops=": "-align-loops=",
    "-fbasic-block-address-map": "-basic-block-address-map",
    "-fbasic-block-sections=list=": "-basic-block-sections=",
    "-fbasic-block-sections=": "-basic-block-sections=",
    "-fbinutils-version=": "-binutils-version=",
    "-fdata-sections": "-data-sections",
    "-femulated-tls": "-emulated-tls",
    "-fexperimental-call-graph-section": "-call-graph-section",
    "-fforce-dwarf-frame": "-force-dwarf-frame-section",
    "-ffunction-sections": "-function-sections",
    "-fno-dwarf-directory-asm": "-dwarf-directory=false",
    "-fno-unique-section-names": "-unique-section-names=false",
    "-fno-use-init-array": "-use-ctors",
    "-fno-verbose-asm": "-asm-verbose=false",
    "-fno-zero-initialized-in-bss": "-nozero-initialized-in-bss",
    "-fpartition-static-data-sections": "-partition-static-data-sections",
    "-fseparate-named-sections": "-separate-named-sections",
    "-fsplit-machine-functions": "-split-machine-functions",
    "-fstack-size-section": "-stack-size-section",
    "-funique-basic-block-section-names": "-unique-basic-block-section-names",
    "-gdwarf64": "-dwarf64",
    "-gstrict-dwarf": "-strict-dwarf",
    "-massembler-fatal-warnings": "-fatal-warnings",
    "-massembler-no-warn": "-no-warn",
    "-mfloat-abi": "-float-abi=",
    "-mrelax-all": "-mc-relax-all",
    "-mrelax-relocations=no": "-x86-relax-relocations=false",
    "-msave-temp-labels": "-save-temp-labels",
    "-mtls-size=": "-tls-size=",
    "-no-integrated-as": "-no-integrated-as",
    "-split-dwarf-file": "-split-dwarf-file=",
    "-split-dwarf-output": "-split-dwarf-output=",
}


def check_supported(job: Command) -> None:
    asked = [name for word in job for start, name in UNSUPPORTED.items() if word.startswith(start)]
    sanitizers = ",".join(values(job, "-fsanitize=")).split(",")
    asked += [f"-fsanitize={name}" for name in sanitizers if name in SANITIZER_PASSES]
    if asked:
        raise Refusal(
            f"{asked[0]} needs clang's own back end: "
            "use the clang of `cargo xtask build-llvm --profile toolchain`"
        )


def translate(job: Command, table: dict[str, str]) -> Command:
    options = []
    for at, word in enumerate(job):
        if word in table:
            options.append(table[word] + (job[at + 1] if table[word].endswith("=") else ""))
        elif joined := next((key for key in table if key[-1] == "=" and word.startswith(key)), ""):
            options.append(table[joined] + word[len(joined) :])
    return options


def level(job: Command) -> str:
    """One of 0, 1, 2, 3, s and z."""
    aliases = {"-O": "1", "-Og": "1", "-Ofast": "3", **{f"-O{name}": name for name in "0123sz"}}
    return next((aliases[word] for word in reversed(job) if word in aliases), "0")


def has_debug_info(job: Command) -> bool:
    return bool(values(job, "-debug-info-kind="))


def optimizer_options(job: Command) -> Command:
    lto = "".join(values(job, "-flto=")[-1:])
    pipeline = {"": "default", "full": "lto-pre-link", "thin": "thinlto-pre-link"}[lto]
    options = [f"-passes={pipeline}<O{level(job)}>", *translate(job, {**SHARED, **OPTIMIZER})]
    options += [
        f"{name}=false" for name in ("-vectorize-loops", "-vectorize-slp") if name not in job
    ]
    if "-fno-unroll-loops" in job or (level(job) in "01" and "-funroll-loops" not in job):
        options += ["-disable-loop-unrolling", "-interleave-loops=false"]
    if has_debug_info(job) and level(job) != "0" and not lto:
        options.append("-passes-ep-pipeline-start=declare-to-assign")
    if "-emit-llvm" in job:
        options.append("-S")
    elif lto == "thin":
        options.append("-thinlto-bc")
        if "-fsplit-lto-unit" in job:
            options.append("-thinlto-split-lto-unit")
    return options


def code_generator_options(job: Command) -> Command:
    options = [
        f"-O{'2' if level(job) in 'sz' else level(job)}",
        f"-filetype={'obj' if '-emit-obj' in job else 'asm'}",
        "-dwarf-directory",
        *translate(job, {**SHARED, **CODE_GENERATOR}),
    ]
    if has_debug_info(job) and level(job) != "0":
        options.append("-emit-call-site-info")
    return options
