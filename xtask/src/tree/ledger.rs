//! What was written to the patched tree, so that a user's edit there is neither built nor lost.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::TREE;
use super::apply::Changes;
use super::blob::Blob;
use crate::support::{cache, text};

const FILE: &str = "ledger.json";
/// Written when the tree is right. A file whose inode has not changed since is right too.
const STAMP: &str = "ledger.stamp";

#[derive(Default, Deserialize, Serialize)]
pub struct Ledger {
    #[serde(skip)]
    work: PathBuf,
    source: PathBuf,
    /// The files that may differ from upstream's, with the keys of what they may hold.
    written: BTreeMap<PathBuf, BTreeSet<String>>,
}

/// Unlike the time of modification, no editor or `cp -p` can set it back.
fn change_time(file: &Metadata) -> (i64, i64) {
    (file.ctime(), file.ctime_nsec())
}

impl Ledger {
    pub fn of(work: &Path) -> Result<Self> {
        let file = work.join(FILE);
        let stored = match file.exists() {
            true => serde_json::from_slice(&fs_err::read(file)?)?,
            false => Self::default(),
        };
        Ok(Self { work: work.to_owned(), ..stored })
    }

    /// The edits that would go with the work folder, whether or not the source is still there.
    pub fn at_stake(&self) -> Result<Vec<PathBuf>> {
        match (self.work.join(STAMP).exists(), self.source.is_dir()) {
            (false, _) => Ok(Vec::new()),
            (true, true) => self.edited(),
            (true, false) => self.touched(PartialOrd::gt),
        }
    }

    /// The folder in `sources/` that the tree is a copy of.
    pub fn source(&self) -> &Path {
        &self.source
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.written.keys()
    }

    /// Before any file changes, so that the run after an interrupted one knows both contents.
    pub fn expect(&mut self, source: &Path, changes: &Changes) -> Result<()> {
        self.source = source.to_owned();
        for (path, blob) in changes {
            self.written.entry(path.clone()).or_default().extend(blob.as_ref().map(Blob::key));
        }
        cache::write_whole(&self.work.join(FILE), serde_json::to_vec(self)?)
    }

    /// After all files have changed.
    pub fn settle(&mut self, changes: &Changes) -> Result<()> {
        self.written.clear();
        self.expect(&self.source.clone(), changes)?;
        Ok(fs_err::write(self.work.join(STAMP), "Its time is what counts.\n")?)
    }

    /// The files whose time `is_late`, beside that of the stamp.
    fn touched(&self, is_late: fn(&(i64, i64), &(i64, i64)) -> bool) -> Result<Vec<PathBuf>> {
        let stamp = self.work.join(STAMP).metadata().map_or((0, 0), |file| change_time(&file));
        let root = self.work.join(TREE);
        let is_own = |entry: &walkdir::DirEntry| {
            let is_half_copied = entry.depth() == 1 && entry.path().extension().is_some();
            !(text::is_litter(entry.file_name()) || is_half_copied && entry.file_type().is_dir())
        };
        let mut touched = Vec::new();
        let entries = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(is_own).flatten() {
            if !entry.file_type().is_dir()
                && is_late(&change_time(&fs_err::symlink_metadata(entry.path())?), &stamp)
            {
                touched.push(entry.path().strip_prefix(&root)?.to_owned());
            }
        }
        Ok(touched)
    }

    /// The files that hold neither upstream's content nor one that was written.
    fn edited(&self) -> Result<Vec<PathBuf>> {
        let mut edited = Vec::new();
        for path in self.touched(PartialOrd::ge)? {
            let Some(found) = Blob::read(&self.work.join(TREE).join(&path))? else { continue };
            let is_written =
                self.written.get(&path).is_some_and(|keys| keys.contains(&found.key()));
            if !is_written && Blob::read(&self.source.join(&path))? != Some(found) {
                edited.push(path);
            }
        }
        Ok(edited)
    }

    /// In a tree with no stamp, nothing tells a user's edit from an earlier build's file.
    pub fn set_aside_unknown(&self) -> Result<()> {
        let unknown = if self.work.join(STAMP).exists() { Vec::new() } else { self.edited()? };
        for file in unknown.iter().map(|path| self.work.join(TREE).join(path)) {
            fs_err::rename(&file, cache::with_suffix(&file, ".unknown~"))?;
        }
        if !unknown.is_empty() {
            let files = self.listing(&unknown);
            eprintln!("warning: these are written anew, and kept as NAME.unknown~:{files}");
        }
        Ok(())
    }

    pub fn ensure_unedited(&self) -> Result<()> {
        let edited = self.edited()?;
        ensure!(
            edited.is_empty(),
            "these files were edited in the cache, and a build takes only the patches:{}\n\
             Make the change in the overlay, or in the tree of `cargo xtask patch edit`. Then delete \
             these files, and the next build writes them again.",
            self.listing(&edited)
        );
        Ok(())
    }

    /// The compiler may have seen an edit that is undone by now.
    pub fn ensure_untouched(&self) -> Result<()> {
        self.ensure_unedited()?;
        let touched = self.touched(PartialOrd::gt)?;
        ensure!(
            touched.is_empty(),
            "these files were saved during the build, so run it again:{}",
            self.listing(&touched)
        );
        Ok(())
    }

    pub fn listing(&self, paths: &[PathBuf]) -> String {
        let files = paths.iter().map(|path| self.work.join(TREE).join(path));
        files.map(|file| format!("\n  {}", file.display())).collect()
    }
}
