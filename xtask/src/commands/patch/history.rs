//! A layer as commits: one for its overlay, then one a patch.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use git2::Oid;
use serde::{Deserialize, Serialize};

use super::message::{Message, TRAILER};
use super::repo::{Edits, Repo, oid_as_text};
use crate::request::series::{Entry, Layer, OVERLAY, Patch};
use crate::support::cache;
use crate::tree::apply::Scratch;
use crate::tree::blob::Blob;

/// What a layer applies to: upstream, and the layers below.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Base {
    #[serde(with = "oid_as_text")]
    pub commit: Oid,
    pub version: String,
}

pub struct History {
    /// Each with the name of its patch, or `overlay`.
    pub commits: Vec<(String, Oid)>,
    pub head: Oid,
}

impl History {
    pub fn build(repo: &Repo, base: &Base, layer: &Layer) -> Result<Self> {
        let mut history = Self { commits: Vec::new(), head: base.commit };
        if layer.overlay().next().is_some() {
            history.push(OVERLAY, commit_overlay(repo, history.head, layer)?);
        }
        for entry in layer.entries()?.iter().filter(|entry| entry.is_for(&base.version)) {
            history.push(&entry.name, commit_patch(repo, history.head, layer, entry)?);
        }
        Ok(history)
    }

    fn push(&mut self, name: &str, commit: Oid) {
        self.commits.push((name.to_owned(), commit));
        self.head = commit;
    }

    pub fn commit_of(&self, name: &str) -> Option<Oid> {
        self.commits.iter().find(|(known, _)| known == name).map(|(_, commit)| *commit)
    }
}

/// The base for a layer on top of `layers`.
pub fn stack(repo: &Repo, mut base: Base, layers: &[Layer]) -> Result<Base> {
    for layer in layers {
        base.commit = History::build(repo, &base, layer)?.head;
    }
    Ok(base)
}

fn commit_overlay(repo: &Repo, parent: Oid, layer: &Layer) -> Result<Oid> {
    let mut edits = Edits::new();
    for (path, text) in layer.overlay() {
        ensure!(
            repo.blob(parent, path)?.is_none(),
            "{}/overlay/{} would hide a file of upstream or of a layer below: change that with \
             a patch",
            layer.label,
            path.display()
        );
        edits.insert(path.to_owned(), Some(Blob::text(text)));
    }
    repo.commit(Some(parent), &edits, &format!("Add the overlay\n\n{TRAILER} {OVERLAY}\n"))
}

/// Applies the patch just as a build does.
pub fn commit_patch(repo: &Repo, parent: Oid, layer: &Layer, entry: &Entry) -> Result<Oid> {
    let (patch, scratch) = (layer.patch(entry), Scratch::new()?);
    let paths = scratch.files_of(&patch)?;
    let edits = edit_in(&scratch, repo, parent, &paths, || scratch.apply(&patch))?;
    let message = Message::of_patch(&patch.text, &entry.to_string());
    repo.commit(Some(parent), &edits, &message.for_commit())
}

/// For a patch that does not apply: the hunks that do, and the `.rej` files with the others.
pub fn commit_what_fits(repo: &Repo, parent: Oid, patch: &Patch) -> Result<(Oid, Vec<PathBuf>)> {
    let scratch = Scratch::new()?;
    let mut paths = scratch.files_of(patch).unwrap_or_default();
    let mut rejects = Vec::from_iter(paths.iter().map(|path| cache::with_suffix(path, ".rej")));
    paths.extend(rejects.iter().cloned());
    let edits = edit_in(&scratch, repo, parent, &paths, || scratch.apply(patch).or(Ok(())))?;
    rejects.retain(|path| edits.contains_key(path));
    Ok((repo.commit(Some(parent), &edits, &patch.name)?, rejects))
}

/// What `edit` makes of the files `paths` of `parent`.
fn edit_in(
    scratch: &Scratch,
    repo: &Repo,
    parent: Oid,
    paths: &BTreeSet<PathBuf>,
    edit: impl FnOnce() -> Result<()>,
) -> Result<Edits> {
    let mut edits = Edits::new();
    for path in paths {
        if let Some(blob) = repo.blob(parent, path)? {
            blob.write(&scratch.file(path))?;
            edits.insert(path.clone(), None);
        }
    }
    edit()?;
    for path in paths {
        edits.extend(Blob::read(&scratch.file(path))?.map(|blob| (path.clone(), Some(blob))));
    }
    Ok(edits)
}
