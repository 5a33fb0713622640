//! Stage 2: a copy of the source with the fork in it, which only this module writes.

pub mod apply;
pub mod blob;
pub mod ledger;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use self::blob::Blob;
use self::ledger::Ledger;
use crate::fetch::Source;
use crate::request::config::Config;
use crate::request::series::Series;
use crate::support::report::Log;
use crate::support::{cache, text};

/// Its folder in a work folder.
const TREE: &str = "src";

/// Top folders that every build reads. LLVM's `cmake` is one; lld needs `libunwind`'s headers.
const ALWAYS_COPIED: [&str; 4] = ["llvm", "cmake", "third-party", "libunwind"];

/// Only `ForkVersion.cpp` includes it, so a new patch hash recompiles only that.
const VERSION_FILE: &str = "llvm/lib/Throughline/Core/ForkVersion.inc";

/// The files that an edit is likely to change again, by their paths in the tree.
pub type Alone = BTreeSet<PathBuf>;

pub struct PatchedTree {
    pub root: PathBuf,
    /// A host `llvm-tblgen` is then no longer the right one.
    pub changes_tablegen: bool,
    pub alone: Alone,
    pub ledger: Ledger,
}

pub fn sync(
    source: &Source,
    series: &Series,
    config: &Config,
    work: &Path,
    log: &Log,
) -> Result<PatchedTree> {
    let (patches, files) = (series.patches.len(), series.overlay.len());
    if !config.unpatched {
        log.stage("Patching", format!("{patches} patches, {files} added files"));
    }
    let mut changes = apply::changes(source, series)?;
    let alone = changes.keys().cloned().collect();
    let version = format!("\"{}\"\n", series.fork_version());
    changes.insert(VERSION_FILE.into(), Some(Blob::text(&version)));
    // The same files stay out of groups, since that decides what the compiler can inline.
    if config.unpatched {
        changes.clear();
    }

    let root = work.join(TREE);
    let mut ledger = Ledger::of(work)?;
    ledger.expect(&source.root, &changes)?;
    ledger.set_aside_unknown()?;
    ledger.ensure_unedited()?;

    let patched_tops = changes.keys().filter_map(|path| path.iter().next()?.to_str());
    let projects = config.projects.iter().map(String::as_str);
    let needed = ALWAYS_COPIED.into_iter().chain(needs_libc(source).then_some("libc"));
    let tops = BTreeSet::from_iter(needed.chain(projects).chain(patched_tops));
    for top in tops.into_iter().filter(|top| source.root.join(top).is_dir()) {
        let copy = |to: &Path| {
            let is_deleted = |path: &Path| changes.get(&Path::new(top).join(path)) == Some(&None);
            copy_missing(&source.root.join(top), to, is_deleted).map(|()| to.to_owned())
        };
        match root.join(top).exists() {
            true => copy(&root.join(top)).map(drop)?,
            false => cache::publish(&root.join(top), copy)?,
        }
    }
    for path in ledger.paths() {
        let upstream = || Blob::read(&source.root.join(path));
        match changes.get(path).cloned().map_or_else(upstream, Ok)? {
            Some(blob) => blob.write(&root.join(path))?,
            None => cache::remove(&root.join(path))?,
        }
    }
    ledger.settle(&changes)?;

    check_config(config, &source.root, &root)?;
    let changes_tablegen = changes.keys().any(|path| path.iter().any(|part| part == "TableGen"));
    Ok(PatchedTree { root, changes_tablegen, alone, ledger })
}

/// From 23 on, LLVM's own libraries take their mathematics from its libc.
fn needs_libc(source: &Source) -> bool {
    let cmake = std::fs::read_to_string(source.root.join("llvm/CMakeLists.txt"));
    cmake.is_ok_and(|text| text.contains("FindLibcCommonUtils"))
}

/// A project's `test` folder is most of its size, and lit can read it in the source.
fn copy_missing(from: &Path, to: &Path, is_deleted: impl Fn(&Path) -> bool) -> Result<()> {
    let entries = WalkDir::new(from).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "test") {
        let entry = entry?;
        let path = entry.path().strip_prefix(from)?;
        if to.join(path).symlink_metadata().is_ok() || is_deleted(path) {
            continue;
        }
        match Blob::read(entry.path())? {
            Some(blob) => blob.write(&to.join(path))?,
            None => fs_err::create_dir(to.join(path))?,
        }
    }
    Ok(())
}

/// Refuses targets and projects that the source does not have, before CMake spends time on it.
fn check_config(config: &Config, source: &Path, tree: &Path) -> Result<()> {
    let kinds = [
        ("target", &config.targets, tree.join("llvm/lib/Target")),
        ("project", &config.projects, source.to_owned()),
    ];
    for (kind, names, folder) in kinds {
        let known: Vec<String> = fs_err::read_dir(folder)?
            .flatten()
            .filter(|entry| entry.path().is_dir())
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect();
        for name in names {
            let hint = text::suggest(name, known.iter().map(String::as_str));
            ensure!(known.contains(name), "LLVM has no {kind} `{name}`; {hint}");
        }
    }
    Ok(())
}
