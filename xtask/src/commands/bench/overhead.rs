//! `cargo xtask bench compiler`: what the fork and its tags cost, beside unpatched LLVM.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::corpus::Corpus;
use super::mark::{self, Carrier, Marker};
use super::table::{Reading, Row, Unit};
use super::usage;
use super::{Run, in_parallel};
use crate::host::{self, Host};
use crate::install::Install;
use crate::pipeline::{self, BuildFlags};

const LEVELS: [&str; 2] = ["-O2", "-O0"];
/// Copies of the Huffman coder in the smaller input of the growth rows.
const FEW_COPIES: usize = 2;

struct Compilers<'a> {
    ours: Install,
    unpatched: Install,
    marker: Marker,
    scratch: &'a Path,
    jobs: usize,
}

/// One run of llc.
#[derive(Clone, Copy)]
enum Compile<'a> {
    Unpatched(&'a Path),
    NoKinds(&'a Path),
    Carrying(&'a Path),
}

pub fn rows(root: &Path, flags: &BuildFlags, scratch: &Path) -> Result<Vec<Row>> {
    which::which("valgrind").context("instructions are counted by valgrind: install that")?;
    let build = |unpatched| {
        let mut flags = flags.clone();
        flags.config.unpatched = unpatched;
        pipeline::build(root, &flags)
    };
    let (plan, ours) = build(false)?;
    let corpus = Corpus::fetch(&plan.pin, flags.fetch.offline, &scratch.join("corpus"))?;
    let jobs = flags.jobs.map_or_else(host::cores, usize::from);
    let marker = Marker::build(&plan, &ours)?;
    let compilers = Compilers { ours, unpatched: build(true)?.1, marker, scratch, jobs };

    let mut rows = compilers.on_the_corpus(&corpus)?;
    rows.extend(compilers.growth(&corpus)?);
    rows.extend(compilers.sizes(&Host::find(&plan.pin, &plan.config)?)?);
    Ok(rows)
}

impl Compilers<'_> {
    /// Text would hide the cost of tags behind that of parsing.
    fn bitcode(&self, name: &str, module: &str) -> Result<PathBuf> {
        let file = self.scratch.join(format!("{name}.bc"));
        let flags = ["-preserve-bc-uselistorder=false", "-o", &file.to_string_lossy()];
        Run::of(&self.unpatched.tool("llvm-as"), &flags, module.as_bytes())?.text()?;
        Ok(file)
    }

    fn command(&self, level: &str, compile: Compile) -> std::process::Command {
        let (install, input) = match compile {
            Compile::Unpatched(input) => (&self.unpatched, input),
            Compile::NoKinds(input) | Compile::Carrying(input) => (&self.ours, input),
        };
        let mut llc = usage::llc(&install.tool("llc"), level, input);
        if let Compile::Carrying(_) = compile {
            llc.arg(format!("-carry-metadata={}", mark::KIND));
        }
        llc
    }

    fn count<const N: usize>(&self, level: &str, compiles: [Compile; N]) -> Result<[f64; N]> {
        let count = |compile: &Compile| usage::instructions(&self.command(level, *compile));
        let counts: Result<Vec<f64>> =
            in_parallel(&compiles, self.jobs, count).into_iter().collect();
        Ok(counts?.try_into().expect("there is a count for each compile"))
    }

    fn on_the_corpus(&self, corpus: &Corpus) -> Result<Vec<Row>> {
        use Compile::*;
        let module = corpus.linked(&self.unpatched)?;
        let marked = |name, carrier, step| {
            self.bitcode(name, &self.marker.mark_every(step, &module, carrier)?.text)
        };
        let plain = &self.bitcode("plain", &module)?;
        let few = &marked("few", Carrier::Tags, 100)?;
        let all = &marked("all", Carrier::Tags, 1)?;
        let lines = &marked("lines", Carrier::DebugLines, 1)?;

        let mut rows = Vec::new();
        for level in LEVELS {
            eprintln!("{:>12} instructions of llc {level} on Lua and bzip2", "Counting");
            let [base, no_kinds, few_base, few_tags, all_base, all_tags, debug_lines] = self
                .count(
                    level,
                    [
                        Unpatched(plain),
                        NoKinds(plain),
                        Unpatched(few),
                        Carrying(few),
                        Unpatched(all),
                        Carrying(all),
                        Unpatched(lines),
                    ],
                )?;
            let peak = |compile| {
                anyhow::Ok(usage::usual_peak(|| self.command(level, compile), self.jobs)?)
            };
            let row = |case: &str, unit, baseline, measured| {
                Row::beside(
                    format!("{level}, {case}"),
                    unit,
                    Reading::PercentMore,
                    baseline,
                    measured,
                )
            };
            let work = |case, baseline, measured| row(case, Unit::Instructions, baseline, measured);
            let memory = |case, baseline, measured| {
                anyhow::Ok(row(case, Unit::Bytes, peak(baseline)?, peak(measured)?))
            };
            let debug_lines = work("debug lines, from unmarked input", base, debug_lines);
            rows.extend([
                work("no kinds", base, no_kinds).with_goal(0.3),
                memory("no kinds, peak memory", Unpatched(plain), NoKinds(plain))?.with_goal(1.0),
                work("1 in 100 tagged", few_base, few_tags).with_goal(1.0),
                work("all tagged", all_base, all_tags).with_goal(5.0),
                memory("all tagged, peak memory", Unpatched(all), Carrying(all))?,
                work("all tagged, from unmarked input", base, all_tags)
                    .with_goal(debug_lines.figure),
                debug_lines,
            ]);
        }
        Ok(rows)
    }

    fn growth(&self, corpus: &Corpus) -> Result<Vec<Row>> {
        let input = |functions, copies| {
            let module =
                self.marker.mark(&corpus.repeated(functions, copies)?, Carrier::Tags)?.text;
            self.bitcode(&format!("{functions}x{copies}"), &module)
        };
        let (none, few) = (input(0, 0)?, input(1, FEW_COPIES)?);
        let larger = [
            ("functions", input(10, FEW_COPIES)?),
            ("function's size", input(1, 10 * FEW_COPIES)?),
        ];
        let mut rows = Vec::new();
        for level in LEVELS {
            eprintln!("{:>12} instructions of llc {level} on growing inputs", "Counting");
            let count =
                |input| self.count(level, [Compile::Unpatched(input), Compile::Carrying(input)]);
            // What every run pays would make the compile seem to grow slower than it does.
            let [fixed, fixed_tagged] = count(&none)?;
            let net = |input| {
                let [plain, tagged] = count(input)?;
                anyhow::Ok([plain - fixed, (tagged - fixed_tagged) - (plain - fixed)])
            };
            let [compile, overhead] = net(&few)?;
            for (what, input) in &larger {
                let [more_compile, more_overhead] = net(input)?;
                let case = format!("{level}, overhead at 10 times the {what}");
                let (baseline, measured) = (more_compile / compile, more_overhead / overhead);
                rows.push(
                    Row::beside(case, Unit::Growth, Reading::TimesBaseline, baseline, measured)
                        .with_goal(1.0),
                );
            }
        }
        Ok(rows)
    }

    fn sizes(&self, host: &Host) -> Result<Vec<Row>> {
        let (shell, compiler, program) = (Shell::new()?, &host.compiler, self.scratch.join("size"));
        let size = |class: &str, install: &Install| -> Result<f64> {
            let source = format!(
                "#include \"llvm/CodeGen/SelectionDAGNodes.h\"\n#include \"llvm/CodeGen/MachineInstr.h\"\n\
                 #include <cstdio>\nint main() {{ std::printf(\"%zu\", sizeof(llvm::{class})); }}"
            );
            let headers = install.prefix.join("include");
            cmd!(shell, "{compiler} -std=c++17 -DLLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING -I {headers} -x c++ - -o {program}")
                .stdin(source)
                .quiet()
                .run()?;
            Ok(cmd!(shell, "{program}").read()?.parse()?)
        };
        let row = |class| {
            let (before, after) = (size(class, &self.unpatched)?, size(class, &self.ours)?);
            Ok(Row::beside(
                format!("sizeof({class})"),
                Unit::Bytes,
                Reading::AsMeasured,
                before,
                after,
            ))
        };
        ["SDNode", "MachineInstr"].into_iter().map(row).collect()
    }
}
