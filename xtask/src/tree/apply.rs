//! Applies the series to a scratch copy of just the files that it touches.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use git2::FileMode;

use crate::fetch::Source;
use crate::request::series::outline::Outline;
use crate::request::series::{Patch, Series};
use crate::tree::blob::Blob;

pub const INDEX: &str = ".git/index";

/// Each file in which the fork differs from upstream. `None` is a deleted file.
pub type Changes = BTreeMap<PathBuf, Option<Blob>>;

pub fn changes(source: &Source, series: &Series) -> Result<Changes> {
    let scratch = Scratch::new()?;
    let mut touched = BTreeSet::new();
    for (path, text) in &series.overlay {
        ensure!(
            !source.root.join(path).exists(),
            "overlay/{} would hide an upstream file: change that with a patch",
            path.display()
        );
        ensure_no_link(source, path).with_context(|| format!("overlay/{}", path.display()))?;
        let is_script = series.scripts.contains(path);
        let mode = if is_script { FileMode::BlobExecutable } else { FileMode::Blob };
        Blob { mode, ..Blob::text(text) }.write(&scratch.file(path))?;
        touched.insert(path.clone());
    }
    for patch in &series.patches {
        for path in scratch.files_of(patch)? {
            ensure_no_link(source, &path).with_context(|| patch.label.clone())?;
            if touched.insert(path.clone())
                && let Some(upstream) = Blob::read(&source.root.join(&path))?
            {
                upstream.write(&scratch.file(&path))?;
            }
        }
        scratch.apply(patch)?;
    }
    touched.into_iter().map(|path| Ok((path.clone(), Blob::read(&scratch.file(&path))?))).collect()
}

/// A change behind a link would show under another name too.
fn ensure_no_link(source: &Source, path: &Path) -> Result<()> {
    let mut parts = path.ancestors().filter(|part| part.file_name().is_some());
    match parts.find(|part| source.root.join(part).is_symlink()) {
        Some(link) => bail!("upstream's {} is a link: change what it leads to", link.display()),
        None => Ok(()),
    }
}

/// The git program in the repository at `folder`, deaf to the user's settings and variables.
pub fn git(folder: &Path, args: impl IntoIterator<Item: Into<OsString>>) -> duct::Expression {
    git_on(folder, INDEX.as_ref(), args)
}

/// The same with another index.
pub fn git_on(
    folder: &Path,
    index: &Path,
    args: impl IntoIterator<Item: Into<OsString>>,
) -> duct::Expression {
    let mut git = duct::cmd("git", args)
        .dir(folder)
        .env("GIT_DIR", ".git")
        .env("GIT_INDEX_FILE", index)
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("GIT_ATTR_NOSYSTEM", "1")
        .env("XDG_CONFIG_HOME", "/dev/null")
        .env("LC_ALL", "C");
    // In duct the inner setting wins, so those above stay.
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"GIT_") && name != "GIT_EXEC_PATH" {
            git = git.env_remove(name);
        }
    }
    git
}

/// A folder in which to apply patches.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        // Inside someone else's repository, `git apply` would skip the files and succeed.
        git2::Repository::init(folder.path())?;
        Ok(Self(folder))
    }

    pub fn file(&self, path: &Path) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn files_of(&self, patch: &Patch) -> Result<BTreeSet<PathBuf>> {
        if let Some(fault) = Outline::of(&patch.text).fault {
            bail!("{} does not apply: {fault}", patch.label);
        }
        // Only the reversed patch lists the old name of a renamed file.
        let listing = self.git_apply(patch, &["--numstat", "-z"])?
            + &self.git_apply(patch, &["--numstat", "-z", "--reverse"])?;
        listing
            .split_terminator('\0')
            .map(|row| {
                let path = PathBuf::from(row.splitn(3, '\t').last().unwrap_or_default());
                let (label, shown) = (&patch.label, path.display());
                ensure!(stays_inside(&path), "{label} does not apply: {shown} is outside the tree");
                Ok(path)
            })
            .collect()
    }

    pub fn apply(&self, patch: &Patch) -> Result<()> {
        self.git_apply(patch, &["--reject"]).map(drop)
    }

    fn git_apply(&self, patch: &Patch, flags: &[&str]) -> Result<String> {
        let output = git(self.0.path(), [&["apply", "--whitespace=nowarn"], flags].concat())
            .stdin_bytes(patch.text.as_bytes())
            .stdout_capture()
            .stderr_capture()
            .unchecked()
            .run()
            .context("cannot run git")?;
        if !output.status.success() {
            let cause = explain(&String::from_utf8_lossy(&output.stderr));
            bail!("{} does not apply: {cause}", patch.label);
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

pub fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(name) if name != ".git"))
}

/// Names the first rejected hunk, from what `git apply --reject` printed.
fn explain(stderr: &str) -> String {
    let after = |prefix: &str| stderr.lines().find_map(|line| line.strip_prefix(prefix));
    match (after("Rejected hunk #"), after("error: patch failed: ")) {
        (Some(hunk), Some(place)) => {
            format!("hunk #{} does not match at {place}", hunk.trim_end_matches('.'))
        }
        _ => after("error: ").unwrap_or(stderr).trim().to_owned(),
    }
}
