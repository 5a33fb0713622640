//! Takes the pinned commit from a git repository.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use git2::build::CheckoutBuilder;

use crate::support::report::Log;

/// Anything that is not named like an archive, or a file on this machine.
pub fn is_repository(place: &str) -> bool {
    match super::local_path(place) {
        Some(path) => path.is_dir(),
        None => !place.contains(".tar") && !place.starts_with("apt:"),
    }
}

pub fn check_out(url: &str, commit: &str, scratch: &Path, log: &Log) -> Result<PathBuf> {
    let repository = git2::Repository::init_bare(scratch.join("git"))?;
    // The git program fetches: it knows the user's proxies and keys, and can be shallow
    // over every transport. It also checks each object against its hash.
    let url = url.strip_prefix("git+").unwrap_or(url);
    let fetch =
        duct::cmd!("git", "--git-dir", repository.path(), "fetch", "--depth=1", "--", url, commit);
    log.run("git fetch", &fetch)
        .with_context(|| format!("cannot get the pinned commit {commit} from {url}"))?;

    let repository = git2::Repository::open_bare(repository.path())?;
    let tree = repository.find_commit(git2::Oid::from_str(commit)?)?.into_object();
    let files = scratch.join("files");
    fs_err::create_dir(&files)?;
    let mut options = CheckoutBuilder::new();
    options.target_dir(&files).force().update_index(false).disable_filters(true);
    repository.checkout_tree(&tree, Some(&mut options))?;
    Ok(files)
}
