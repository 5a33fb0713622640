//! `cargo xtask bench executed`: compares tags and claims with what random programs really do.
//!
//! Each program runs twice: unoptimized, with each IR access logging its bytes, and optimized with
//! tags, under valgrind. Its data lies at one address in both.

mod judge;
mod program;
mod trace;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::in_parallel;
use super::mark::{self, Marker};
use crate::install::Install;
use judge::Findings;

const RUNTIME: &str = include_str!("runtime.c");
const FAULTS_SHOWN: usize = 3;

pub struct Tools<'a> {
    pub install: &'a Install,
    pub marker: &'a Marker,
    pub clang: PathBuf,
    pub major: u32,
}

impl Tools<'_> {
    fn compile_runtime(&self, folder: &Path) -> Result<()> {
        let (shell, clang) = (Shell::new()?, &self.clang);
        shell.change_dir(folder);
        shell.write_file("runtime.c", format!("{}{RUNTIME}", program::DECLARATIONS))?;
        cmd!(shell, "{clang} -c runtime.c -o plain.o").quiet().run()?;
        Ok(cmd!(shell, "{clang} -c runtime.c -DLOGGED -o logged.o").quiet().run()?)
    }

    fn check(&self, seed: u64, runtime: &Path) -> Result<Findings> {
        let (shell, folder, clang) = (Shell::new()?, tempfile::tempdir()?, &self.clang);
        shell.change_dir(folder.path());
        let [opt, llc, reader] = ["opt", "llc", "llvm-tags"].map(|name| self.install.tool(name));
        let mut rng = fastrand::Rng::with_seed(seed);
        let level = ["-O2", "-O3", "-Os"][rng.usize(..3)];
        let cpu = ["-march=x86-64", "-march=haswell"][rng.usize(..2)];
        let gap = [2, 3, 7, 0][rng.usize(..4)];

        let front = [level, cpu, "-fwrapv", "-fno-pic", "-Xclang", "-disable-llvm-passes"];
        let source = program::generate(seed);
        let plain =
            cmd!(shell, "{clang} {front...} -S -emit-llvm -xc - -o -").stdin(source).read()?;
        let marked = self.marker.mark_with_claims(gap, &plain)?;
        let (carry, audit) = (mark::CARRY_BOTH, "-carry-audit=strict");
        let quietly = |command: xshell::Cmd, input: &str| {
            let done = command.stdin(input).ignore_status().output()?;
            ensure!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
            Ok(String::from_utf8(done.stdout)?)
        };
        // From 23 on, `opt` leaves size to the attributes that clang gives each function.
        let level = if level == "-Os" && self.major >= 23 { "-O2" } else { level };
        let optimized = quietly(cmd!(shell, "{opt} {level} {carry} {audit} -S"), &marked.text)?;
        quietly(cmd!(shell, "{llc} -O2 {audit} -filetype=obj -o tagged.o"), &optimized)?;
        let logged = self.marker.log_accesses(&plain)?;
        quietly(cmd!(shell, "{llc} -O0 -filetype=obj -o logged.o"), &logged)?;

        let arena = format!("-Wl,--section-start=.arena={:#x}", trace::ARENA.start);
        let wrapped = "-Wl,--defsym=memset=fill,--defsym=memcpy=copy,--defsym=memmove=copy";
        for (name, with) in [("tagged", "plain.o"), ("logged", "logged.o")] {
            let with = runtime.join(with);
            cmd!(shell, "{clang} -no-pie {arena} {wrapped} {name}.o {with} -o {name}")
                .quiet()
                .run()?;
        }
        let [tagged, logged] = ["tagged", "logged"].map(|name| folder.path().join(name));
        let records = trace::records(&cmd!(shell, "{reader} dump --json {tagged}").read()?)?;
        let lackey = cmd!(shell, "valgrind --tool=lackey --trace-mem=yes --log-fd=1 {tagged}");
        let machine = trace::of_machine(&lackey.read()?, &records)?;
        let reference = trace::of_ir(&cmd!(shell, "{logged}").read()?)?;
        ensure!(machine.len() == reference.len(), "the two builds made different calls");
        Ok(judge::compare(&marked.origins, &reference, &machine))
    }
}

pub fn run(tools: &Tools, seeds: u64, jobs: usize) -> Result<()> {
    which::which("valgrind").context("this benchmark runs programs under valgrind: install it")?;
    let runtime = tempfile::tempdir()?;
    tools.compile_runtime(runtime.path())?;
    let seeds = Vec::from_iter(0..seeds);
    let results = in_parallel(&seeds, jobs, |&seed| tools.check(seed, runtime.path()));
    let [mut accesses, mut same_bytes, mut claims, mut faults] = [0; 4];
    for (seed, findings) in seeds.iter().zip(results) {
        let findings = findings.with_context(|| format!("seed {seed}"))?;
        for fault in findings.faults.iter().take(FAULTS_SHOWN) {
            println!("seed {seed}: {fault}");
        }
        accesses += findings.accesses;
        same_bytes += findings.on_same_bytes;
        claims += findings.claims;
        faults += findings.faults.len();
    }
    println!("{} programs ran {accesses} accesses, {claims} of them with a claim", seeds.len());
    println!("{same_bytes} have the tag of an IR access that touched the same bytes");
    println!("{faults} instructions have a wrong tag or a false claim");
    ensure!(claims > 0, "no claim was tested");
    ensure!(faults == 0, "some tags or claims are false");
    Ok(())
}
