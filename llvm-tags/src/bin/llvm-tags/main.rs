//! `llvm-tags`: the command line.

mod disasm;
mod dump;
mod filter;
mod ids;
mod ir;
mod lookup;
mod places;
mod report;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use llvm_tags::{DEBUG_FOLDER, DebugFile, Error, TagFile};

use crate::filter::Filter;
use crate::places::Places;

const MOST_WARNINGS: usize = 10;

/// Reads the tags in an ELF file that Throughline's LLVM compiled.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Where to look for the debug file of a stripped program; may be repeated
    #[arg(long, global = true, value_name = "FOLDER", default_value = DEBUG_FOLDER)]
    debug_file_directory: Vec<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List each tagged instruction, a line for each tag
    Dump {
        file: PathBuf,
        /// Print JSON lines in place of a table
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        filter: Filter,
    },
    /// Find the tags at addresses, file offsets or symbols
    Lookup {
        file: PathBuf,
        #[command(flatten)]
        flags: lookup::Flags,
    },
    /// Find the IR instructions and source lines behind addresses, by their stable IDs
    Origin {
        file: PathBuf,
        #[command(flatten)]
        places: Places,
        #[command(flatten)]
        flags: ids::Flags,
    },
    /// Find all the addresses of stable IDs
    Addresses {
        file: PathBuf,
        /// Decimal, or hexadecimal after 0x [default: a line each from the input]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        #[command(flatten)]
        flags: ids::Flags,
    },
    /// List the functions that got the same stable IDs, and fail if there are any
    Collisions { file: PathBuf },
    /// Show the code of tagged functions, with the tags beside it
    Disasm {
        file: PathBuf,
        #[command(flatten)]
        filter: Filter,
    },
    /// Write one HTML page that links tagged IR with machine code
    Report {
        file: PathBuf,
        #[command(flatten)]
        flags: report::Flags,
    },
}

fn parse<'a>(bytes: &'a [u8], debug_file: &'a DebugFile) -> Result<TagFile<'a>> {
    let file = TagFile::parse_with(bytes, debug_file.bytes.as_deref());
    if matches!(file, Err(Error::NoTags)) && debug_file.bytes.is_none() {
        if let Some(other) = debug_file.of_other_builds.first() {
            bail!(
                "the file has no tags, and the debug file {} is of another build",
                other.display()
            );
        }
        if let Some(name) = &debug_file.linked_name {
            bail!(
                "the file has no tags, and its debug file {} was not found: put it beside the \
                 file, or give --debug-file-directory",
                name.display()
            );
        }
    }
    Ok(file?)
}

fn run(Arguments { command, debug_file_directory }: &Arguments) -> Result<()> {
    let (Command::Dump { file: path, .. }
    | Command::Lookup { file: path, .. }
    | Command::Origin { file: path, .. }
    | Command::Addresses { file: path, .. }
    | Command::Collisions { file: path }
    | Command::Disasm { file: path, .. }
    | Command::Report { file: path, .. }) = command;
    let bytes = fs_err::read(path)?;
    let name = || path.display().to_string();
    let debug_file = DebugFile::find(path, &bytes, debug_file_directory).with_context(name)?;
    let file = parse(&bytes, &debug_file).with_context(name)?;
    ensure!(
        file.has_code() || !matches!(command, Command::Disasm { .. } | Command::Report { .. }),
        "{} is a debug file, which has no code to show: give the program",
        path.display()
    );
    warn_of_folding(&file);
    if !matches!(command, Command::Collisions { .. }) {
        ids::collisions::warn(&file).with_context(name)?;
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match command {
        Command::Dump { json, filter, .. } => dump::run(&file, filter, *json, &mut out),
        Command::Lookup { flags, .. } => lookup::run(&file, flags, &mut out),
        Command::Origin { places, flags, .. } => ids::origin(&file, places, flags, &mut out),
        Command::Addresses { ids, flags, .. } => ids::addresses(&file, ids, flags, &mut out),
        Command::Collisions { .. } => ids::collisions::run(&file, &mut out),
        Command::Disasm { filter, .. } => disasm::run(&file, filter, &mut out),
        Command::Report { flags, .. } => report::run(&file, path, flags, &mut out),
    }?;
    Ok(out.flush()?)
}

fn warn_of_folding(file: &TagFile) {
    let groups = file.shared_addresses();
    for names in groups.iter().take(MOST_WARNINGS) {
        eprintln!(
            "warning: {} share an address; if the linker folded them, the tags there may be \
             those of only some",
            names.join(" and ").escape_debug()
        );
    }
    if groups.len() > MOST_WARNINGS {
        eprintln!("warning: so do {} more groups of functions", groups.len() - MOST_WARNINGS);
    }
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(&Arguments::parse()) {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
