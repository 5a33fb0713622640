//! `profile`: where a program's time went, in terms of its tags.

mod folded;
mod perf_bounds;
mod perf_data;
pub mod placement;
pub mod samples;
mod script;
mod tables;

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use self::placement::Placement;
use self::samples::Profile;
use self::tables::{By, Subject, Tables};
use crate::ids::catalog::Catalog;
use crate::input::Input;
use crate::places::LoadBase;
use crate::source::{IrFlag, Sources};

const ROWS_OF_TEXT: usize = 20;

#[derive(clap::Args)]
pub struct Flags {
    /// The profile: perf.data, the output of `perf script`, or a list of addresses; - is the
    /// standard input. Beside it, any tagged programs and libraries [default: those that it names]
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The tables to print [default: all]
    #[arg(long, value_delimiter = ',')]
    by: Vec<By>,
    /// The most rows of each table [default: 20, and all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Print a line of JSON for each row
    #[arg(long)]
    json: bool,
    /// Print a line for each stack, as tools for flame graphs read
    #[arg(long, conflicts_with_all = ["json", "top"])]
    folded: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    ir: IrFlag,
}

/// How to read a profile.
#[derive(clap::Args)]
pub struct Reading {
    /// The event of the profile whose samples count [default: its first]
    #[arg(long, value_name = "NAME")]
    pub event: Option<String>,
    #[command(flatten)]
    pub base: LoadBase,
}

fn is_elf(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut it| it.read_exact(&mut magic)).is_ok()
        && magic == *b"\x7fELF"
}

/// The files that have samples, and are still where they ran.
fn sampled_files(profile: &Profile) -> Vec<&PathBuf> {
    let sampled =
        BTreeSet::from_iter(profile.stacks.keys().flatten().filter_map(|frame| frame.object));
    sampled.into_iter().map(|at| &profile.objects[at].path).filter(|path| is_elf(path)).collect()
}

pub fn run(flags: &Flags, debug_folders: &[PathBuf], out: &mut impl Write) -> Result<()> {
    let (named, others): (Vec<_>, Vec<_>) = flags.files.iter().partition(|path| is_elf(path));
    others
        .iter()
        .filter(|path| path.as_os_str() != "-")
        .try_for_each(|path| fs_err::metadata(path).map(drop))?;
    let [path] = others[..] else { bail!("give one profile, and beside it only ELF files") };
    let profile = Profile::read(path, flags.reading.event.as_deref())?;
    let catalog = Catalog::load(&flags.ir.ir)?;

    let paths = if named.is_empty() { sampled_files(&profile) } else { named.clone() };
    let inputs =
        paths.iter().map(|path| Input::read(path, debug_folders)).collect::<Result<Vec<_>>>()?;
    let parse = if named.is_empty() { Input::parse_even_untagged } else { Input::parse };
    let parsed = inputs.iter().map(parse).collect::<Result<Vec<_>>>()?;
    let mut files = Vec::new();
    for (input, file) in inputs.iter().zip(&parsed).filter(|(_, file)| file.has_tags()) {
        ensure!(file.has_code(), "{} is a debug file: give the program", input.name());
        let placement =
            Placement::find(&profile, &input.path, file, named.len() == 1, &flags.reading.base)?;
        files.push((
            Subject { name: input.name(), file, sources: Sources::new(file, &catalog)? },
            placement,
        ));
    }

    let heat = Vec::from_iter(files.iter().map(|(_, placement)| placement.heat(&profile)));
    ensure!(
        heat.iter().any(|heat| !heat.is_empty()),
        "no sample is in a tagged file: name the program beside the profile, as it was built then"
    );
    let by = if flags.by.is_empty() { By::value_variants() } else { &flags.by };
    if flags.folded {
        return folded::write(&profile, &files, by, out);
    }
    let mut tables = Tables::default();
    for ((subject, _), heat) in files.iter().zip(heat) {
        heat.into_iter().try_for_each(|(offset, samples)| tables.add(subject, offset, samples))?;
    }
    let all = profile.stacks.values().sum();
    match flags.json {
        true => tables.write_json(all, by, flags.top.unwrap_or(usize::MAX), out),
        false => tables.write_text(all, by, flags.top.unwrap_or(ROWS_OF_TEXT), out),
    }
}
