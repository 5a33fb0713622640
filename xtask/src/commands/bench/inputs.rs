//! The IR files to measure, each with its flags for the tool.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::Run;
use crate::commands::test::upstream::codegen_folders;
use crate::install::Install;

pub struct Input {
    pub path: PathBuf,
    pub flags: Vec<String>,
}

impl Input {
    /// The module as text, with a name for each value, by which MIR tells what an access is of.
    pub fn normalized(&self, install: &Install, strip_debug: bool) -> Result<String> {
        let bytes = fs_err::read(&self.path)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let mut flags = vec!["-S", "-passes=instnamer", "-preserve-ll-uselistorder=false"];
        flags.extend(strip_debug.then_some("-strip-debug"));
        // Without its triple, opt would give the module the alignments of no target.
        let is_triple = |flag: &&str| flag.trim_start_matches('-').starts_with("mtriple=");
        flags.extend(self.flags.iter().map(String::as_str).filter(is_triple));
        let text = Run::of(&install.tool("opt"), &flags, bytes)?.text();
        text.with_context(|| format!("{} is not LLVM IR", self.path.display()))
    }
}

/// Each file, and the `.ll` and `.bc` files directly in each folder.
pub fn given(paths: &[PathBuf], flags: &[String]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        for entry in WalkDir::new(path).max_depth(1).follow_links(true).sort_by_file_name() {
            let entry = entry?;
            let is_ir = entry.path().extension().is_some_and(|end| end == "ll" || end == "bc");
            if !entry.file_type().is_dir() && (is_ir || entry.depth() == 0) {
                inputs.push(Input { path: entry.into_path(), flags: flags.to_vec() });
            }
        }
    }
    Ok(inputs)
}

/// A target's tests that start by compiling themselves to the end, with that run's flags.
pub fn upstream(source: &Path, target: &str, extra_flags: &[String]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for folder in codegen_folders(target) {
        inputs.extend(tests_in(&source.join(folder), first_llc_flags, extra_flags)?);
    }
    Ok(inputs)
}

/// Upstream's tests of the optimizer that start by running `opt` on themselves, with its flags.
pub fn transforms(source: &Path, extra_flags: &[String]) -> Result<Vec<Input>> {
    tests_in(&source.join("llvm/test/Transforms"), first_opt_flags, extra_flags)
}

fn tests_in(
    folder: &Path,
    flags_of: fn(&str) -> Option<Vec<String>>,
    extra_flags: &[String],
) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|end| end == "ll") {
            let flags = flags_of(&String::from_utf8_lossy(&fs_err::read(&path)?));
            inputs.extend(flags.map(|flags| Input { path, flags: [&flags, extra_flags].concat() }));
        }
    }
    Ok(inputs)
}

fn first_run_line(test: &str) -> String {
    let mut script = String::new();
    for (_, line) in test.lines().filter_map(|line| line.split_once("RUN:")) {
        let continued = line.trim_end().strip_suffix('\\');
        script += continued.unwrap_or(line);
        if continued.is_none() {
            break;
        }
    }
    script
}

fn first_opt_flags(test: &str) -> Option<Vec<String>> {
    // A pipeline of passes has angle brackets too, but in quotes.
    let words = shlex::split(&first_run_line(test).replace("<%s", " %s"))?;
    let ends_command = |word: &&String| word.trim_start_matches('2').starts_with(['|', '>']);
    let mut words = words.iter().take_while(|word| !ends_command(word));
    words.next().filter(|tool| *tool == "opt")?;

    let mut flags = Vec::new();
    while let Some(word) = words.next() {
        match word.trim_start_matches('-') {
            "o" => drop(words.next()),
            "<" | "%s" | "S" | "disable-output" | "stats" => {}
            "mtriple" => flags.push(format!("-mtriple={}", words.next()?)),
            name if name.starts_with("o=") || name.starts_with("debug-only") => {}
            // It needs another file, or would write one.
            name if name.contains('%') || name.starts_with("dot-") => return None,
            _ => flags.push(word.clone()),
        }
    }
    Some(flags)
}

fn first_llc_flags(test: &str) -> Option<Vec<String>> {
    let script = first_run_line(test);
    let command = script.split(['|', '>']).next()?.replace(['"', '\''], "").replace("<%s", "%s");
    let mut words = command.split_whitespace();
    words.next().filter(|tool| *tool == "llc")?;

    let mut flags: Vec<String> = Vec::new();
    while let Some(word) = words.next() {
        let name = word.trim_start_matches('-');
        let starts_with_any = |names: &[&str]| names.iter().any(|start| name.starts_with(start));
        match name {
            "o" | "filetype" => drop(words.next()),
            "<" | "%s" | "2" | "o-" => {}
            "mtriple" => flags.push(format!("-mtriple={}", words.next()?)),
            _ if starts_with_any(&["stop-", "start-", "run-pass", "enable-new-pm"]) => return None,
            _ if starts_with_any(&[
                "o=",
                "filetype=",
                "print-",
                "debug-counter",
                "debug-only",
                "debug-pass",
                "stats",
            ]) => {}
            _ if starts_with_any(&["verify-machineinstrs"]) => {}
            _ if word.contains('%') => return None,
            _ => flags.push(word.to_owned()),
        }
    }
    Some(flags)
}

#[cfg(test)]
mod tests {
    use super::{first_llc_flags, first_opt_flags};

    #[test]
    fn a_quoted_pipeline_stays_one_flag() {
        let test = "; RUN: opt <%s -S -passes='loop(licm<allowspeculation>)' -o %t 2>&1 | count 0";
        assert_eq!(first_opt_flags(test).unwrap(), ["-passes=loop(licm<allowspeculation>)"]);
        assert_eq!(first_opt_flags("; RUN: opt %s -profile=%S/Inputs/a"), None);
        assert_eq!(first_opt_flags("; RUN: llvm-as %s\n; RUN: opt %s"), None);
    }

    #[test]
    fn a_flag_keeps_the_dash_that_is_its_value() {
        let flags = ["-info-output-file", "-"];
        assert_eq!(first_opt_flags("; RUN: opt %s -info-output-file - -o -").unwrap(), flags);
        assert_eq!(first_llc_flags("; RUN: llc %s -info-output-file - -o -").unwrap(), flags);
    }

    #[test]
    fn flags_come_from_the_first_run_line() {
        let test =
            "; RUN: llc < %s -mtriple i686 -o - \\\n; RUN: -O0 2>&1 | FileCheck %s\n; RUN: llc -O3";
        assert_eq!(first_llc_flags(test).unwrap(), ["-mtriple=i686", "-O0"]);
        assert_eq!(first_llc_flags("; RUN: not llc < %s"), None);
        assert_eq!(first_llc_flags("; RUN: llc -stop-after=x86-isel %s"), None);
    }
}
