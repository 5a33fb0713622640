//! `cargo xtask bench instructions`: what explains each instruction of a linked program, and the
//! room that this takes beside DWARF's.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

use super::corpus::{self, Program};
use crate::install::Install;
use crate::request::pin::Pin;

const MOST_UNKNOWN: f64 = 0.001;

#[derive(Deserialize)]
struct Tag {
    address: u64,
    size: u64,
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

struct Tools<'a> {
    install: &'a Install,
    pin: &'a Pin,
    shell: Shell,
}

impl Tools<'_> {
    fn build(
        &self,
        program: &Program,
        compiler: &Path,
        flags: &[&str],
        name: &str,
    ) -> Result<PathBuf> {
        let Program { sources, flags: own, .. } = program;
        cmd!(self.shell, "{compiler} {own...} -O2 -w {flags...} {sources...} -lm -o {name}")
            .quiet()
            .run()?;
        Ok(self.shell.current_dir().join(name))
    }

    fn size_of(&self, file: &Path, sections: &str) -> Result<u64> {
        let table = cmd!(self.shell, "size -A {file}").read()?;
        let rows = table.lines().filter(|row| row.starts_with(sections));
        rows.map(|row| row.split_whitespace().nth(1)?.parse::<u64>().ok())
            .sum::<Option<_>>()
            .context("size printed an odd row")
    }

    fn code_of(&self, file: &Path) -> Result<Vec<u8>> {
        cmd!(self.shell, "objcopy -O binary -j .text {file} code").quiet().run()?;
        Ok(self.shell.read_binary_file("code")?)
    }

    /// The addresses that objdump shows in these functions, less padding.
    fn instructions(&self, file: &Path, functions: &HashSet<String>) -> Result<Vec<u64>> {
        let listing = cmd!(self.shell, "objdump -dw --no-show-raw-insn -j .text {file}").read()?;
        let (mut found, mut is_own) = (Vec::new(), false);
        for line in listing.lines() {
            if let Some((_, name)) = line.strip_suffix(">:").and_then(|it| it.split_once(" <")) {
                is_own = functions.contains(name);
            } else if let Some((address, text)) = line.split_once(":\t").filter(|_| is_own) {
                let is_padding =
                    ["nop", "int3", "xchg   %ax,%ax"].iter().any(|it| text.contains(it));
                found.extend((!is_padding).then_some(u64::from_str_radix(address.trim(), 16)?));
            }
        }
        Ok(found)
    }

    /// Those that the C library's start files do not bring.
    fn own_functions(&self, file: &Path, empty: &Path) -> Result<HashSet<String>> {
        let names = |file: &Path| -> Result<HashSet<String>> {
            Ok(cmd!(self.shell, "nm -j --defined-only {file}")
                .read()?
                .lines()
                .map(str::to_owned)
                .collect())
        };
        let mut own = &names(file)? - &names(empty)?;
        own.insert("main".to_owned());
        Ok(own)
    }

    fn explanations(&self, file: &Path) -> Result<BTreeMap<u64, Explanation>> {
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
            all.extend((tag.address..tag.address + tag.size).map(|at| (at, explanation)));
        }
        Ok(all)
    }

    fn count_with_lines(&self, file: &Path, addresses: &[u64]) -> Result<usize> {
        let tool = format!("llvm-addr2line-{}", self.pin.major());
        let input = String::from_iter(addresses.iter().map(|at| format!("{at:#x}\n")));
        let places = cmd!(self.shell, "{tool} -e {file}").stdin(input).read()?;
        let line_of =
            |place: &str| place.split(" (").next()?.rsplit(':').next()?.parse::<u64>().ok();
        Ok(places.lines().filter(|place| line_of(place).is_some_and(|line| line > 0)).count())
    }

    /// Prints its row, and returns what it falls short of.
    fn measure(&self, program: &Program) -> Result<Vec<&'static str>> {
        let (stock, ours) = (corpus::clang(self.pin)?, self.install.tool("throughline-cc"));
        let lines = self.build(program, &stock, &["-gline-tables-only"], "lines")?;
        let plain = self.build(program, &ours, &[], "plain")?;
        let tagged = self.build(
            program,
            &ours,
            &["-mllvm", "-assign-ids", "-mllvm", "-carry-reasons"],
            "tagged",
        )?;
        self.shell.write_file("empty.c", "int main(void) { return 0; }")?;
        cmd!(self.shell, "{stock} empty.c -o empty").quiet().run()?;
        let functions = self.own_functions(&tagged, Path::new("empty"))?;

        let (explanations, code) =
            (self.explanations(&tagged)?, self.instructions(&tagged, &functions)?);
        let of = |at: &u64| explanations.get(at).copied().unwrap_or(Explanation::Nothing);
        let count = |wanted| code.iter().filter(|at| of(at) == wanted).count();
        let share = |wanted| 100.0 * count(wanted) as f64 / code.len() as f64;
        let stock_code = self.instructions(&lines, &functions)?;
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
            (share(Explanation::Unknown) > 100.0 * MOST_UNKNOWN, "too many reasons are unknown"),
            (size > dwarf, "the tags take more room than the line tables"),
        ];
        Ok(faults.into_iter().filter(|(holds, _)| *holds).map(|(_, fault)| fault).collect())
    }
}

pub fn run(install: &Install, pin: &Pin) -> Result<()> {
    let (folder, shell) = (tempfile::tempdir()?, Shell::new()?);
    shell.change_dir(folder.path());
    let tools = Tools { install, pin, shell };
    println!("program instructions      ID  reason unknown neither  a line     tags    DWARF");
    let mut faults = Vec::new();
    for program in Program::fetch_all(folder.path())? {
        faults.extend(
            tools.measure(&program)?.into_iter().map(|fault| format!("{}: {fault}", program.name)),
        );
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
