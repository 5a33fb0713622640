//! Stage 2: a copy of the source with the fork in it, which only this module writes.

pub mod apply;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use crate::fetch::Source;
use crate::request::config::Config;
use crate::request::series::Series;
use crate::support::report::Log;
use crate::support::{cache, text};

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
    changes.insert(VERSION_FILE.into(), Some(version.into_bytes()));
    // The same files stay out of groups, since that decides what the compiler can inline.
    if config.unpatched {
        changes.clear();
    }

    let root = work.join("src");
    let patched_tops = changes.keys().filter_map(|path| path.iter().next()?.to_str());
    for top in ALWAYS_COPIED
        .into_iter()
        .chain(config.projects.iter().map(String::as_str))
        .chain(patched_tops)
    {
        if source.root.join(top).is_dir() && !root.join(top).exists() {
            cache::publish(&root.join(top), |scratch| {
                copy_without_tests(&source.root.join(top), scratch)
            })?;
        }
    }

    // The list grows before any file changes and shrinks after all have, so that the run
    // after an interrupted one still knows every file that may differ from upstream.
    let list = work.join("patched-files.json");
    let mut stale: BTreeSet<PathBuf> = match list.exists() {
        true => serde_json::from_slice(&fs_err::read(&list)?)?,
        false => BTreeSet::new(),
    };
    stale.extend(changes.keys().cloned());
    write_list(&list, stale.iter())?;
    for path in &stale {
        let upstream = source.root.join(path);
        let wanted = match changes.get(path) {
            Some(changed) => changed.clone(),
            None => upstream.exists().then(|| fs_err::read(upstream)).transpose()?,
        };
        match wanted {
            Some(bytes) => cache::write_if_changed(&root.join(path), &bytes)?,
            None => cache::remove(&root.join(path))?,
        }
    }
    write_list(&list, changes.keys())?;

    check_config(config, &source.root, &root)?;
    let changes_tablegen = changes.keys().any(|path| path.iter().any(|part| part == "TableGen"));
    Ok(PatchedTree { root, changes_tablegen, alone })
}

fn write_list<'a>(list: &Path, paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    cache::write_whole(list, serde_json::to_vec(&paths.collect::<Vec<_>>())?)
}

/// A project's `test` folder is most of its size, and lit can read it in the source.
fn copy_without_tests(from: &Path, to: &Path) -> Result<PathBuf> {
    let entries = WalkDir::new(from).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "test") {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs_err::create_dir(target)?;
        } else if entry.path_is_symlink() {
            fs_err::os::unix::fs::symlink(fs_err::read_link(entry.path())?, target)?;
        } else {
            fs_err::copy(entry.path(), target)?;
        }
    }
    Ok(to.to_owned())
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
