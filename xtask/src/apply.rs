//! Applies the series to a scratch copy of just the files that it touches.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cache;
use crate::fetch::Source;
use crate::series::{Patch, Series};

/// Each file in which the fork differs from upstream. `None` is a deleted file.
pub type Changes = BTreeMap<PathBuf, Option<Vec<u8>>>;

pub fn changes(source: &Source, series: &Series) -> Result<Changes> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    // Inside someone else's repository, `git apply` would skip the files and succeed.
    git2::Repository::init(scratch)?;

    let mut touched = BTreeSet::new();
    for (path, text) in &series.overlay {
        ensure!(
            !source.root.join(path).exists(),
            "patches/overlay/{} would hide an upstream file: change that with a patch",
            path.display()
        );
        cache::write_if_changed(&scratch.join(path), text.as_bytes())?;
        touched.insert(path.clone());
    }
    for patch in &series.patches {
        let context = || format!("patches/{} does not apply", patch.name);
        for path in files_of(patch, scratch).with_context(context)? {
            let upstream = source.root.join(&path);
            if touched.insert(path.clone()) && upstream.is_file() {
                cache::write_if_changed(&scratch.join(path), &fs_err::read(upstream)?)?;
            }
        }
        git_apply(patch, scratch, &["--reject"]).with_context(context)?;
    }
    touched
        .into_iter()
        .map(|path| {
            let file = scratch.join(&path);
            Ok((path, file.exists().then(|| fs_err::read(file)).transpose()?))
        })
        .collect()
}

fn files_of(patch: &Patch, scratch: &Path) -> Result<Vec<PathBuf>> {
    // Only the reversed patch lists the old name of a renamed file.
    let listing = git_apply(patch, scratch, &["--numstat", "-z"])?
        + &git_apply(patch, scratch, &["--numstat", "-z", "--reverse"])?;
    listing
        .split_terminator('\0')
        .map(|row| {
            let path = PathBuf::from(row.splitn(3, '\t').last().unwrap_or_default());
            let inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(inside, "{} is outside the tree", path.display());
            Ok(path)
        })
        .collect()
}

fn git_apply(patch: &Patch, scratch: &Path, flags: &[&str]) -> Result<String> {
    let output = duct::cmd("git", [&["apply", "--whitespace=nowarn"], flags].concat())
        .dir(scratch)
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("LC_ALL", "C")
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .stdin_bytes(patch.text.as_bytes())
        .stdout_capture()
        .stderr_capture()
        .unchecked()
        .run()?;
    if !output.status.success() {
        bail!(explain(&String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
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
