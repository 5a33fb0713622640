//! Takes an install from the files of `cargo xtask dist`, in a folder or at a URL.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::fetch;
use crate::install::manifest::{Inputs, Manifest};
use crate::support::archive;
use crate::support::checksums::{self, LIST, List};
use crate::support::report::Log;

pub const ARCHIVE: &str = ".tar.zst";
pub const MANIFEST: &str = ".manifest.json";

const ARCHIVES_SHOWN: usize = 3;
const DIFFERENCES_SHOWN: usize = 8;

/// Where the files are, and a folder to fetch them into.
struct Shelf<'a> {
    place: &'a str,
    offline: bool,
    scratch: &'a Path,
}

/// Returns the prefix, under `scratch`.
pub fn unpack(
    place: &str,
    inputs: &Inputs,
    offline: bool,
    scratch: &Path,
    log: &Log,
) -> Result<PathBuf> {
    let shelf = Shelf { place: place.trim_end_matches('/'), offline, scratch };
    let list = shelf.fetch(LIST).and_then(|file| checksums::read(&file)).with_context(|| {
        format!("--prebuilt needs the folder that `cargo xtask dist` wrote, and {place} has no usable {LIST}")
    })?;
    let name = inputs.name();
    let file_name = format!("{name}{ARCHIVE}");
    if !list.contains_key(&file_name) {
        bail!(
            "{place} has no {file_name}.{}\nGive the patches and flags that an archive was made \
             with, or drop --prebuilt to build.",
            shelf.explain(&list, inputs)
        );
    }

    log.stage("Fetching", format!("{}/{file_name}", shelf.place));
    let size =
        shelf.manifest(&list, &name)?.unpacked_bytes.context("its manifest states no size")?;
    let file = fs_err::File::open(shelf.verified(&list, &file_name)?)?;
    log.stage("Unpacking", &file_name);
    let prefix = scratch.join(&name);
    archive::unpack(zstd::Decoder::new(file)?, scratch, size)
        .and_then(|()| {
            ensure!(
                prefix.is_dir() && !prefix.is_symlink(),
                "it is misnamed: it has no folder {name}"
            );
            let differences = inputs.differences(&Manifest::of_prefix(&prefix)?.inputs);
            ensure!(differences.is_empty(), "it is misnamed: {}", differences.join("; "));
            Ok(prefix)
        })
        .with_context(|| format!("cannot use {file_name}"))
}

impl Shelf<'_> {
    fn fetch(&self, name: &str) -> Result<PathBuf> {
        let (from, to) = (format!("{}/{name}", self.place), self.scratch.join("download"));
        fetch::download(&from, &to, self.offline).with_context(|| format!("cannot get {from}"))?;
        Ok(to)
    }

    fn verified(&self, list: &List, name: &str) -> Result<PathBuf> {
        let listed = list.get(name).with_context(|| format!("{LIST} does not list {name}"))?;
        let file = self.fetch(name)?;
        let actual = checksums::of_file(&file)?;
        ensure!(
            actual == *listed,
            "{name} is damaged: its SHA-256 is {actual}, but {LIST} has {listed}. Publish it \
             again, or drop --prebuilt to build"
        );
        Ok(file)
    }

    fn manifest(&self, list: &List, name: &str) -> Result<Manifest> {
        Manifest::read(&self.verified(list, &format!("{name}{MANIFEST}"))?)
    }

    /// How the nearest archives differ from what is wanted.
    fn explain(&self, list: &List, inputs: &Inputs) -> String {
        let compare = |name| match self.manifest(list, name) {
            Ok(manifest) => (false, inputs.differences(&manifest.inputs), name),
            Err(error) => (true, vec![format!("{error:#}")], name),
        };
        let names = list.keys().filter_map(|file| file.strip_suffix(ARCHIVE));
        let mut others: Vec<_> = names.map(compare).collect();
        others.sort_by_key(|(unreadable, differences, _)| (*unreadable, differences.len()));
        let mut text = if others.is_empty() { " It has no archive at all." } else { "" }.to_owned();
        for (_, differences, name) in others.iter().take(ARCHIVES_SHOWN) {
            text += &format!("\n{name}{ARCHIVE} does not match:");
            for line in differences.iter().take(DIFFERENCES_SHOWN) {
                text += &format!("\n  {line}");
            }
            if differences.len() > DIFFERENCES_SHOWN {
                text += &format!("\n  and {} more", differences.len() - DIFFERENCES_SHOWN);
            }
        }
        text
    }
}
