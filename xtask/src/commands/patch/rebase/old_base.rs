//! What a vendor's layer applied to before, for a checkout that has only the newer Throughline.
//!
//! A merge needs no more of it than the files that the layer changes. The new base stands in for
//! the rest, less the new names of those files, so that git still sees them as renamed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use git2::Oid;

use crate::commands::patch::repo::{Edits, Repo};

/// A patch that adds the old files, and the paths that `onto` must lose. `head` is the layer on `base`.
pub fn describe(repo: &Repo, base: Oid, head: Oid, onto: Oid) -> Result<(String, Vec<PathBuf>)> {
    let mut touched = BTreeSet::new();
    for commit in repo.commits_between(base, head)? {
        touched.extend(repo.differences(repo.parent_of(commit)?, commit)?);
    }
    let (mut files, mut absent, mut has_moves) = (Edits::new(), Vec::new(), false);
    for path in &touched {
        let is_in_new_base = repo.blob(onto, path)?.is_some();
        match repo.blob(base, path)? {
            None if is_in_new_base => absent.push(path.clone()),
            None => {}
            blob => {
                has_moves |= !is_in_new_base;
                files.insert(path.clone(), blob);
            }
        }
    }
    if has_moves {
        absent.extend(new_names(repo, base, onto, &touched)?);
    }
    let diff = repo.diff_as_text(nothing(repo)?, repo.commit(None, &files, "Old files")?)?;
    Ok((format!("The files that the layer changes, as they were before.\n---\n{diff}"), absent))
}

fn new_names(repo: &Repo, base: Oid, onto: Oid, of: &BTreeSet<PathBuf>) -> Result<Vec<PathBuf>> {
    let list = |flags: &str, from: Oid| {
        let command = format!("diff-tree -r -z --name-only {flags} {from} {onto}");
        repo.list(&Vec::from_iter(command.split(' ')))
    };
    // To seek the new name of every file that a release removes would take minutes.
    let others = list("--diff-filter=D", base)?.into_iter().filter(|path| !of.contains(path));
    let base = repo.commit(Some(base), &others.map(|path| (path, None)).collect(), "Fewer")?;
    list("-M -l0 --diff-filter=R", base)
}

/// The inverse of `describe`.
pub fn rebuild(repo: &Repo, patch: &str, absent: &[PathBuf], onto: Oid) -> Result<Oid> {
    let mut edits = Edits::new();
    for path in absent {
        if repo.blob(onto, path)?.is_some() {
            edits.insert(path.clone(), None);
        }
    }
    let files = repo.apply(nothing(repo)?, patch)?;
    for path in repo.differences(nothing(repo)?, files)? {
        edits.insert(path.clone(), repo.blob(files, &path)?);
    }
    let tree = repo.tree_of(repo.commit(Some(onto), &edits, "Old files")?)?;
    repo.commit_tree(None, tree, "The old base, as far as the layer changes it")
}

fn nothing(repo: &Repo) -> Result<Oid> {
    repo.commit(None, &Edits::new(), "Nothing")
}
