//! `llvm-tags`: the command line.

mod check;
mod disasm;
mod dump;
mod filter;
mod ids;
mod input;
mod ir;
mod lookup;
mod places;
mod profile;
mod report;
mod rows;
mod source;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use llvm_tags::DEBUG_FOLDER;

use crate::input::Input;
use crate::places::Places;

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
    /// List the tags, a line for each
    Dump {
        file: PathBuf,
        #[command(flatten)]
        flags: dump::Flags,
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
        flags: disasm::Flags,
    },
    /// Hold a rule against all the code, list the offenders, and fail if there are any
    Check {
        file: PathBuf,
        #[command(flatten)]
        flags: check::Flags,
    },
    /// Count a profile's samples by tag, ID, loop and reason
    Profile {
        #[command(flatten)]
        flags: profile::Flags,
    },
    /// Write one HTML page that links tagged IR with machine code
    Report {
        file: PathBuf,
        #[command(flatten)]
        flags: report::Flags,
    },
}

fn run(Arguments { command, debug_file_directory }: &Arguments) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let path = match command {
        Command::Profile { flags } => {
            profile::run(flags, debug_file_directory, &mut out)?;
            return Ok(out.flush()?);
        }
        Command::Dump { file, .. }
        | Command::Lookup { file, .. }
        | Command::Origin { file, .. }
        | Command::Addresses { file, .. }
        | Command::Collisions { file }
        | Command::Disasm { file, .. }
        | Command::Check { file, .. }
        | Command::Report { file, .. } => file,
    };
    let input = Input::read(path, debug_file_directory)?;
    let file = match command {
        Command::Check { .. } => input.parse_even_untagged()?,
        _ => input.parse()?,
    };
    let shows_code =
        matches!(command, Command::Disasm { .. } | Command::Check { .. } | Command::Report { .. });
    ensure!(
        file.has_code() || !shows_code,
        "{} is a debug file, which has no code to show: give the program",
        path.display()
    );
    if !matches!(command, Command::Collisions { .. }) {
        ids::collisions::warn(&file).with_context(|| input.name())?;
    }

    match command {
        Command::Dump { flags, .. } => dump::run(&file, flags, &mut out),
        Command::Lookup { flags, .. } => lookup::run(&file, flags, &mut out),
        Command::Origin { places, flags, .. } => ids::origin::run(&file, places, flags, &mut out),
        Command::Addresses { ids, flags, .. } => ids::addresses(&file, ids, flags, &mut out),
        Command::Collisions { .. } => ids::collisions::run(&file, &mut out),
        Command::Disasm { flags, .. } => disasm::run(&file, flags, &mut out),
        Command::Check { flags, .. } => check::run(&file, flags, &mut out),
        Command::Report { flags, .. } => report::run(&file, path, flags, &mut out),
        Command::Profile { .. } => unreachable!("it reads its own files"),
    }?;
    Ok(out.flush()?)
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
