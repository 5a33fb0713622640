//! `cargo throughline`: rustc stops at unoptimized bitcode, and the fork does the rest.
//!
//! ```text
//! cargo throughline -> cargo -> this as `rustc-wrapper` -> rustc -> the macros note their places
//!                                      |                     `--> this as `linker`: opt, then ld.lld
//!                                      `--> opt, on the members of a library
//! ```

mod cargo;
mod link;
mod optimize;
mod options;
mod prefix;
mod rustc;
mod settings;
mod sites;
mod source;
mod unit;

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// The names of the links to this program, by which it knows its role.
const WRAPPER: &str = "rustc-wrapper";
const LINKER: &str = "linker";
const RUSTDOC: &str = "rustdoc-wrapper";

fn main() -> ExitCode {
    dispatch().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn dispatch() -> Result<ExitCode> {
    let mut words = std::env::args_os();
    let program = words.next().unwrap_or_default();
    match Path::new(&program).file_name().and_then(|name| name.to_str()) {
        Some(WRAPPER) => rustc::run(words.collect()),
        Some(LINKER) => link::run(words.collect()),
        Some(RUSTDOC) => rustc::run_rustdoc(words.collect()),
        _ => cargo::run(options::Options::from_words(words.collect())),
    }
}

/// Runs `command` in place of this process, so that signals and the exit status are its own.
fn replace_by(command: &mut Command) -> Result<ExitCode> {
    let error = std::os::unix::process::CommandExt::exec(command);
    Err(error).with_context(|| cannot_run(command))
}

/// MD5, as debug info has it of each source file.
fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", md5::compute(bytes))
}

fn cannot_run(command: &Command) -> String {
    format!("cannot run {}", command.get_program().display())
}

/// What a command that must succeed prints.
fn output_of(command: &mut Command) -> Result<String> {
    let done = command.output().with_context(|| cannot_run(command))?;
    let complaint = String::from_utf8_lossy(&done.stderr);
    let program = command.get_program().display();
    anyhow::ensure!(done.status.success(), "{program} failed:\n{}", complaint.trim_end());
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}
