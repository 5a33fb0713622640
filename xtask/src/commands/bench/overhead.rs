//! `cargo xtask bench compiler`: what the fork and its tags cost, beside unpatched LLVM.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::corpus::Corpus;
use super::mark::{self, Carrier, Marker};
use super::table::{Reading, Row, Unit};
use super::{Run, counts, in_parallel};
use crate::host::{self, Host};
use crate::install::Install;
use crate::pipeline::{self, BuildFlags};

const LLC: [Step; 2] = [Step { tool: "llc", level: "-O2" }, Step { tool: "llc", level: "-O0" }];
const OPT: Step = Step { tool: "opt", level: "-O2" };
/// Copies of the Huffman coder in the smaller input of the growth rows.
const FEW_COPIES: usize = 2;

struct Compilers<'a> {
    ours: Install,
    unpatched: Install,
    marker: Marker,
    scratch: &'a Path,
    jobs: usize,
}

#[derive(Clone, Copy)]
struct Step {
    tool: &'static str,
    level: &'static str,
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.tool, self.level)
    }
}

impl Step {
    fn row(self, case: &str, unit: Unit, baseline: f64, measured: f64) -> Row {
        Row::beside(format!("{self}, {case}"), unit, Reading::PercentMore, baseline, measured)
    }
}

/// One run of a step.
#[derive(Clone, Copy)]
enum Compile<'a> {
    Unpatched(&'a Path),
    NoKinds(&'a Path),
    Carrying(&'a Path),
}

pub fn rows(root: &Path, flags: &BuildFlags, scratch: &Path) -> Result<Vec<Row>> {
    counts::require_valgrind()?;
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

    let mut rows = compilers.code_generation(&corpus)?;
    rows.extend(compilers.optimization(&corpus)?);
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

    fn command(&self, step: Step, compile: Compile) -> Command {
        let (install, input) = match compile {
            Compile::Unpatched(input) => (&self.unpatched, input),
            Compile::NoKinds(input) | Compile::Carrying(input) => (&self.ours, input),
        };
        let mut command = Command::new(install.tool(step.tool));
        command.args([step.level, "-o=-"]).arg(input);
        command.args((step.tool == "llc").then_some("-filetype=obj"));
        if let Compile::Carrying(_) = compile {
            command.arg(format!("-carry-metadata={}", mark::KIND));
        }
        command
    }

    fn count<const N: usize>(
        &self,
        counter: fn(&Command) -> Result<f64>,
        step: Step,
        compiles: [Compile; N],
    ) -> Result<[f64; N]> {
        let count = |compile: &Compile| counter(&self.command(step, *compile));
        let counts: Result<Vec<f64>> =
            in_parallel(&compiles, self.jobs, count).into_iter().collect();
        Ok(counts?.try_into().expect("there is a count for each compile"))
    }

    fn marked(&self, name: &str, module: &str, carrier: Carrier, every: usize) -> Result<PathBuf> {
        self.bitcode(name, &self.marker.mark_every(every, module, carrier)?.text)
    }

    fn code_generation(&self, corpus: &Corpus) -> Result<Vec<Row>> {
        use Compile::*;
        let module = &corpus.linked(&self.unpatched, &[])?;
        let plain = &self.bitcode("plain", module)?;
        let few = &self.marked("few", module, Carrier::Tags, 100)?;
        let all = &self.marked("all", module, Carrier::Tags, 1)?;
        let lines = &self.marked("lines", module, Carrier::DebugLines, 1)?;

        let mut rows = Vec::new();
        for step in LLC {
            eprintln!("{:>12} {step} on Lua and bzip2", "Counting");
            let compiles = [
                Unpatched(plain),
                NoKinds(plain),
                Unpatched(few),
                Carrying(few),
                Unpatched(all),
                Carrying(all),
                Unpatched(lines),
            ];
            let [base, no_kinds, few_base, few_tags, all_base, all_tags, debug_lines] =
                self.count(counts::instructions, step, compiles)?;
            let work = |case, base, ours| step.row(case, Unit::Instructions, base, ours);
            let debug_lines = work("debug lines, from unmarked input", base, debug_lines);
            rows.extend([
                work("no kinds", base, no_kinds).with_goal(0.3),
                work("1 in 100 tagged", few_base, few_tags).with_goal(1.0),
                work("all tagged", all_base, all_tags).with_goal(5.0),
                work("all tagged, from unmarked input", base, all_tags)
                    .with_goal(debug_lines.figure),
                debug_lines,
            ]);

            let compiles = [Unpatched(plain), NoKinds(plain), Unpatched(all), Carrying(all)];
            let [base, no_kinds, all_base, all_tags] =
                self.count(counts::peak_heap, step, compiles)?;
            rows.extend([
                step.row("peak heap, no kinds", Unit::Bytes, base, no_kinds).with_goal(1.0),
                step.row("peak heap, all tagged", Unit::Bytes, all_base, all_tags).with_goal(15.0),
            ]);
        }
        Ok(rows)
    }

    fn optimization(&self, corpus: &Corpus) -> Result<Vec<Row>> {
        use Compile::*;
        let unoptimized = ["-Xclang", "-disable-llvm-passes"].map(str::to_owned);
        let module = &corpus.linked(&self.unpatched, &unoptimized)?;
        let plain = &self.bitcode("unoptimized", module)?;
        let all = &self.marked("unoptimized-all", module, Carrier::Tags, 1)?;
        eprintln!("{:>12} {OPT} on Lua and bzip2", "Counting");
        let compiles = [Unpatched(plain), NoKinds(plain), Unpatched(all), Carrying(all)];
        let [base, no_kinds, all_base, all_tags] =
            self.count(counts::instructions, OPT, compiles)?;
        Ok(vec![
            OPT.row("no kinds", Unit::Instructions, base, no_kinds).with_goal(0.3),
            OPT.row("all tagged", Unit::Instructions, all_base, all_tags).with_goal(8.0),
        ])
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
        for step in LLC {
            eprintln!("{:>12} {step} on growing inputs", "Counting");
            let count = |input| {
                self.count(
                    counts::instructions,
                    step,
                    [Compile::Unpatched(input), Compile::Carrying(input)],
                )
            };
            // What every run pays would make the compile seem to grow slower than it does.
            let [fixed, fixed_tagged] = count(&none)?;
            let net = |input| {
                let [plain, tagged] = count(input)?;
                anyhow::Ok([plain - fixed, (tagged - fixed_tagged) - (plain - fixed)])
            };
            let [compile, overhead] = net(&few)?;
            for (what, input) in &larger {
                let [more_compile, more_overhead] = net(input)?;
                let case = format!("{step}, overhead at 10 times the {what}");
                let (baseline, measured) = (more_compile / compile, more_overhead / overhead);
                rows.push(
                    Row::beside(case, Unit::Growth, Reading::TimesBaseline, baseline, measured)
                        .with_goal(1.1),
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
