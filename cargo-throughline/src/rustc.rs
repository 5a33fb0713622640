//! Stands between Cargo and rustc, and makes rustc write unoptimized bitcode with line tables.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};

use crate::settings::{KEY_VARIABLE, Settings};
use crate::unit::{self, Unit};
use crate::{LINKER, cannot_run, link, optimize, output_of, replace_by};

const ROUTE: [&str; 4] = [
    "-Clinker-plugin-lto",
    "-Cno-prepopulate-passes",
    // ThinLTO's summaries need a name for each global.
    "-Cpasses=name-anon-globals",
    "-Csplit-debuginfo=off",
];

/// With these, rustc would optimize or write no bitcode. With the last, it would reuse code whose
/// debug info has the checksum of a file's earlier text, by which no tag is found.
const LEFT_OUT: [&str; 4] = ["-Clto", "-Cembed-bitcode", "-Clinker-plugin-lto", "-Cincremental"];

/// They need passes that rustc adds to the pipeline which it no longer runs.
const REFUSED: [&str; 4] =
    ["-Cinstrument-coverage", "-Cprofile-generate", "-Cprofile-use", "-Zsanitizer"];

/// Each flag with its value as `--name=value` or `-Cname=value`, however it was written.
struct Arguments(Vec<String>);

impl Arguments {
    fn read(words: &[OsString]) -> Result<Self> {
        let mut all = Vec::new();
        for word in words {
            let word = word.to_str().with_context(|| format!("{} is not UTF-8", word.display()))?;
            match word.strip_prefix('@') {
                Some(file) => all.extend(fs_err::read_to_string(file)?.lines().map(str::to_owned)),
                None => all.push(word.to_owned()),
            }
        }
        let (mut words, mut joined) = (all.into_iter(), Vec::new());
        while let Some(word) = words.next() {
            joined.push(match word.replacen("--codegen=", "-C", 1).as_str() {
                "-C" | "--codegen" => format!("-C{}", words.next().unwrap_or_default()),
                "-Z" => format!("-Z{}", words.next().unwrap_or_default()),
                "--crate-name" | "--crate-type" | "--emit" | "--extern" | "--out-dir"
                | "--target" => format!("{word}={}", words.next().unwrap_or_default()),
                "-g" => "-Cdebuginfo=2".to_owned(),
                "-O" => "-Copt-level=3".to_owned(),
                other => other.to_owned(),
            });
        }
        Ok(Self(joined))
    }

    fn values(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(move |word| word.strip_prefix(flag)?.strip_prefix('='))
    }

    fn last(&self, flag: &str) -> Option<&str> {
        self.values(flag).last()
    }

    /// None for a question, for a build script's probe, and for what runs on the host.
    fn unit(&self) -> Result<Option<Unit>> {
        let emits = |what| self.values("--emit").any(|it| it.split(',').any(|it| it == what));
        let (Some(name), Some(out_dir), Some(_), true) = (
            self.last("--crate-name"),
            self.last("--out-dir"),
            self.last("--target"),
            emits("link") && emits("dep-info"),
        ) else {
            return Ok(None);
        };
        let stem = format!("{name}{}", self.last("-Cextra-filename").unwrap_or_default());
        let mut dependencies = BTreeSet::new();
        for (_, library) in self.values("--extern").filter_map(|it| it.split_once('=')) {
            if let Some(direct) = Unit::of_library(library.as_ref())? {
                dependencies.extend(direct.dependencies.into_iter().chain([direct.folder]));
            }
        }
        Ok(Some(Unit {
            folder: Unit::folder_in(&std::path::absolute(out_dir)?, &stem),
            stem,
            // For `s` and `z`, each function has an attribute.
            level: self.last("-Copt-level").map_or(0, |level| level.parse().unwrap_or(2)),
            keeps_debug_info: self
                .last("-Cdebuginfo")
                .is_some_and(|it| !["0", "none"].contains(&it)),
            dependencies,
        }))
    }
}

fn is_one_of(word: &str, flags: &[&str]) -> bool {
    word.split('=').next().is_some_and(|name| flags.contains(&name.replace('_', "-").as_str()))
}

/// `command` will link through this program, which runs the linker that it would have run.
fn pass_on(arguments: &Arguments, command: &mut Command, settings: &Settings) {
    command.args(arguments.0.iter().filter(|word| !is_one_of(word, &LEFT_OUT)));
    command.env(link::DRIVER_VARIABLE, arguments.last("-Clinker").unwrap_or("cc"));
    command.arg(format!("-Clinker={}", settings.roles.join(LINKER).display()));
}

pub fn run(words: Vec<OsString>) -> Result<ExitCode> {
    let (program, words) = words.split_first().context("no rustc is given")?;
    let (mut rustc, arguments) = (Command::new(program), Arguments::read(words)?);
    let Some(unit) = arguments.unit()? else { return replace_by(rustc.args(words)) };
    let settings = Settings::inherit()?;
    if let Some(flag) = arguments.0.iter().find(|word| is_one_of(word, &REFUSED)) {
        bail!("`cargo throughline` cannot build with {flag}: leave that flag out");
    }
    pass_on(&arguments, &mut rustc, &settings);
    rustc.args(ROUTE).env(unit::VARIABLE, &unit.folder).env("THROUGHLINE_SITES", unit.sites());
    if !unit.keeps_debug_info || arguments.last("-Cdebuginfo") == Some("line-directives-only") {
        rustc.arg("-Cdebuginfo=line-tables-only");
    }

    unit.begin()?;
    if !rustc.status().with_context(|| cannot_run(&rustc))?.success() {
        return Ok(ExitCode::FAILURE);
    }
    let finished = finish(&unit, &arguments, &settings);
    show_messages(&unit)?;
    finished.map(|()| ExitCode::SUCCESS)
}

/// The examples of the documentation are compiled as ever, but link with tagged crates.
pub fn run_rustdoc(words: Vec<OsString>) -> Result<ExitCode> {
    let (settings, arguments) = (Settings::inherit()?, Arguments::read(&words)?);
    let mut rustdoc = Command::new(&settings.rustdoc);
    pass_on(&arguments, &mut rustdoc, &settings);
    replace_by(rustdoc.env_remove(unit::VARIABLE))
}

fn finish(unit: &Unit, arguments: &Arguments, settings: &Settings) -> Result<()> {
    let types = Vec::from_iter(arguments.values("--crate-type").flat_map(|it| it.split(',')));
    for (names, suffix) in [(&["lib", "rlib"][..], "rlib"), (&["staticlib"], "a")] {
        if types.iter().any(|it| names.contains(it)) {
            let archive = unit.folder.with_file_name(format!("lib{}.{suffix}", unit.stem));
            optimize_members(&archive, unit, settings)?;
        }
    }
    let dep_info = unit.dep_info();
    let (listed, key) = (fs_err::read_to_string(&dep_info)?, std::env::var(KEY_VARIABLE)?);
    Ok(fs_err::write(dep_info, format!("{listed}# env-dep:{KEY_VARIABLE}={key}\n"))?)
}

fn optimize_members(archive: &Path, unit: &Unit, settings: &Settings) -> Result<()> {
    let scratch = unit.folder.join("members");
    fs_err::create_dir_all(&scratch)?;
    let archiver = |operation: &str, members: &[PathBuf]| {
        let mut archiver = settings.tool("llvm-ar");
        output_of(archiver.current_dir(&scratch).arg(operation).arg(archive).args(members))
    };
    let listing = archiver("t", &[])?;
    let members = Vec::from_iter(listing.lines().map(PathBuf::from).filter(|it| unit.owns(it)));
    archiver("x", &members)?;
    let objects = Vec::from_iter(members.iter().map(|it| scratch.join(it)));
    archiver("r", &optimize::all(&objects, unit, settings)?)?;
    fs_err::remove_dir_all(optimize::output_folder(unit))?;
    Ok(fs_err::remove_dir_all(scratch)?)
}

/// Each object that has a copy of a function repeats the warnings about it.
fn show_messages(unit: &Unit) -> Result<()> {
    let mut warnings = BTreeSet::new();
    let messages = fs_err::read(unit.messages())?;
    for line in String::from_utf8_lossy(&messages).lines() {
        if !line.starts_with("warning: ") || warnings.insert(line) {
            eprintln!("{line}");
        }
    }
    Ok(())
}
