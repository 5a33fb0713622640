//! `cargo xtask bench instructions`: what explains each instruction of a linked program, and the
//! room that this takes beside DWARF's.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

use super::corpus::{self, Program};
use crate::install::Install;
use crate::request::pin::Pin;

const MOST_UNKNOWN: f64 = 0.001;

/// As GNU objdump names them, for all the targets.
const CALLS: [&str; 6] = ["call", "bl", "blr", "blx", "jal", "jalr"];

#[derive(clap::Args)]
pub struct InstructionFlags {
    /// Build Lua and bzip2 for this triple, with its GNU binutils and C library, under the strict audit
    #[arg(long, value_name = "TRIPLE")]
    triple: Option<String>,
    /// Further flags for clang, after -O2
    #[arg(last = true, value_name = "CLANG-FLAG")]
    clang_flags: Vec<String>,
}

#[derive(Deserialize)]
struct Tag {
    address: u64,
    size: u64,
    class: Vec<String>,
    kind: String,
    value: Vec<serde_json::Value>,
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Explanation {
    Nothing,
    Unknown,
    Reason,
    Id,
}

struct Instruction {
    address: u64,
    is_call: bool,
}

struct Tools<'a> {
    flags: &'a InstructionFlags,
    install: &'a Install,
    pin: &'a Pin,
    shell: Shell,
}

impl Tools<'_> {
    fn gnu(&self, tool: &str) -> String {
        self.flags.triple.as_ref().map_or(tool.to_owned(), |triple| format!("{triple}-{tool}"))
    }

    fn build(
        &self,
        program: &Program,
        compiler: &Path,
        flags: &[&str],
        name: &str,
    ) -> Result<PathBuf> {
        let Program { sources, flags: own, .. } = program;
        let linker = format!("--ld-path={}", self.install.tool("ld.lld").display());
        let target = self.flags.triple.iter().map(|it| format!("--target={it}"));
        let given = target.chain([linker]).chain(self.flags.clang_flags.clone());
        let compile = cmd!(
            self.shell,
            "{compiler} {own...} -O2 -w {given...} {flags...} {sources...} -lm -o {name}"
        );
        // An audit reports on each file, also if all is well.
        let output = compile.ignore_status().output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(self.shell.current_dir().join(name))
    }

    fn size_of(&self, file: &Path, sections: &str) -> Result<u64> {
        let size = self.gnu("size");
        let table = cmd!(self.shell, "{size} -A {file}").read()?;
        let rows = table.lines().filter(|row| row.starts_with(sections));
        rows.map(|row| row.split_whitespace().nth(1)?.parse::<u64>().ok())
            .sum::<Option<_>>()
            .context("size printed an odd row")
    }

    fn code_of(&self, file: &Path) -> Result<Vec<u8>> {
        let objcopy = self.gnu("objcopy");
        cmd!(self.shell, "{objcopy} -O binary -j .text {file} code").quiet().run()?;
        Ok(self.shell.read_binary_file("code")?)
    }

    /// Each function's name and addresses.
    fn functions(&self, file: &Path) -> Result<Vec<(String, Range<u64>)>> {
        let nm = self.gnu("nm");
        let function = |line: &str| {
            let [address, size, _, name] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
            let [address, size] = [address, size].map(|it| u64::from_str_radix(it, 16).ok());
            // An odd address says that it is Thumb code.
            let start = address? & !u64::from(nm.starts_with("arm"));
            Some((name.to_owned(), start..start + size?))
        };
        let listing = cmd!(self.shell, "{nm} -nS --defined-only {file}").read()?;
        Ok(listing.lines().filter_map(function).collect())
    }

    /// What objdump shows in all functions but those, less padding and data.
    fn instructions(&self, file: &Path, foreign: &HashSet<String>) -> Result<Vec<Instruction>> {
        let mut own = self.functions(file)?;
        own.retain(|(name, _)| !foreign.contains(name));
        let objdump = self.gnu("objdump");
        let listing =
            cmd!(self.shell, "{objdump} -dw --no-show-raw-insn -j .text {file}").read()?;
        let mut found = Vec::new();
        for (address, text) in listing.lines().filter_map(|line| line.split_once(":\t")) {
            let address = u64::from_str_radix(address.trim(), 16)?;
            let last = own[..own.partition_point(|(_, range)| range.start <= address)].last();
            let is_padding = ["nop", "int3", "xchg   %ax,%ax"].iter().any(|it| text.contains(it));
            if last.is_some_and(|it| it.1.contains(&address))
                && !is_padding
                && !text.starts_with('.')
            {
                let is_call = CALLS.contains(&text.split_whitespace().next().unwrap_or_default());
                found.push(Instruction { address, is_call });
            }
        }
        Ok(found)
    }

    /// Those that the C library and the compiler's run-time library bring.
    fn foreign_functions(&self, file: &Path) -> Result<HashSet<String>> {
        self.shell.write_file("empty.c", "int main(void) { return 0; }")?;
        let empty = Program { name: "", sources: vec!["empty.c".into()], flags: Vec::new() };
        let empty = self.build(&empty, &corpus::clang(self.pin)?, &[], "empty")?;
        let names = |file| Ok::<_, anyhow::Error>(self.functions(file)?.into_iter().map(|it| it.0));
        let of_libraries = names(file)?.filter(|name| name.starts_with("__") || name == "atexit");
        Ok(names(&empty)?.filter(|name| name != "main").chain(of_libraries).collect())
    }

    /// Of each byte, with whether its record says that it is a call.
    fn explanations(&self, file: &Path) -> Result<BTreeMap<u64, (Explanation, bool)>> {
        let reader = self.install.tool("llvm-tags");
        let mut all = BTreeMap::new();
        for line in cmd!(self.shell, "{reader} dump --json --kind ir.id --kind llvm.made {file}")
            .read()?
            .lines()
        {
            let tag: Tag = serde_json::from_str(line)?;
            let explanation = match &*tag.kind {
                "ir.id" => Explanation::Id,
                _ if tag.value.first().is_some_and(|word| word == "unknown") => {
                    Explanation::Unknown
                }
                _ => Explanation::Reason,
            };
            let is_call = tag.class.iter().any(|class| class == "call");
            all.extend(
                (tag.address..tag.address + tag.size).map(|at| (at, (explanation, is_call))),
            );
        }
        Ok(all)
    }

    fn count_with_lines(&self, file: &Path, code: &[Instruction]) -> Result<usize> {
        let tool = format!("llvm-addr2line-{}", self.pin.major());
        let input = String::from_iter(code.iter().map(|it| format!("{:#x}\n", it.address)));
        let places = cmd!(self.shell, "{tool} -e {file}").stdin(input).read()?;
        let line_of =
            |place: &str| place.split(" (").next()?.rsplit(':').next()?.parse::<u64>().ok();
        Ok(places.lines().filter(|place| line_of(place).is_some_and(|line| line > 0)).count())
    }

    /// Prints its row, and returns what it falls short of.
    fn measure(&self, program: &Program) -> Result<Vec<&'static str>> {
        let (stock, ours) = (corpus::clang(self.pin)?, self.install.tool("throughline-cc"));
        let lines = self.build(program, &stock, &["-gline-tables-only"], "lines")?;
        let plain = self.build(program, &stock, &[], "plain")?;
        let audit = self.flags.triple.as_ref().map(|_| "-carry-audit=strict");
        let options = ["-assign-ids", "-carry-reasons"].into_iter().chain(audit);
        let flags = Vec::from_iter(options.flat_map(|it| ["-mllvm", it]));
        let tagged = self.build(program, &ours, &flags, "tagged")?;
        let foreign = self.foreign_functions(&tagged)?;

        let (explanations, code) =
            (self.explanations(&tagged)?, self.instructions(&tagged, &foreign)?);
        let record = |it: &Instruction| explanations.get(&it.address).copied();
        let of = |it: &Instruction| record(it).map_or(Explanation::Nothing, |it| it.0);
        let has_bare_call = code.iter().any(|it| it.is_call && !record(it).is_some_and(|it| it.1));
        let count = |wanted| code.iter().filter(|at| of(at) == wanted).count();
        let share = |wanted| 100.0 * count(wanted) as f64 / code.len() as f64;
        let stock_code = self.instructions(&lines, &foreign)?;
        let with_lines =
            100.0 * self.count_with_lines(&lines, &stock_code)? as f64 / stock_code.len() as f64;
        let (size, dwarf) = (self.size_of(&tagged, ".llvm_tag")?, self.size_of(&lines, ".debug_")?);
        println!(
            "{:7} {:12} {:6.2}% {:6.2}% {:6.2}% {:7} {with_lines:6.2}% {size:8} {dwarf:8}",
            program.name,
            code.len(),
            share(Explanation::Id),
            share(Explanation::Reason),
            share(Explanation::Unknown),
            count(Explanation::Nothing),
        );

        let faults = [
            (self.code_of(&plain)? != self.code_of(&tagged)?, "the code changed"),
            (count(Explanation::Nothing) > 0, "an instruction has neither ID nor reason"),
            (has_bare_call, "a call has no record that says so"),
            (share(Explanation::Unknown) > 100.0 * MOST_UNKNOWN, "too many reasons are unknown"),
            (
                size > dwarf && self.flags.triple.is_none(),
                "the tags take more room than the line tables",
            ),
        ];
        Ok(faults.into_iter().filter(|(holds, _)| *holds).map(|(_, fault)| fault).collect())
    }
}

pub fn run(install: &Install, pin: &Pin, flags: &InstructionFlags) -> Result<()> {
    let (folder, shell) = (tempfile::tempdir()?, Shell::new()?);
    shell.change_dir(folder.path());
    let tools = Tools { flags, install, pin, shell };
    println!("program instructions      ID  reason unknown neither  a line     tags    DWARF");
    let mut faults = Vec::new();
    let programs = Program::fetch_all(folder.path())?.into_iter();
    for program in programs.filter(|it| flags.triple.is_none() || it.name != "fmt") {
        faults.extend(
            tools.measure(&program)?.into_iter().map(|fault| format!("{}: {fault}", program.name)),
        );
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
