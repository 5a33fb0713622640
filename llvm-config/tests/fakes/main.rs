//! The search, the proof and the flags, against fake installs. Every path has spaces.

mod install;
mod proof;
mod search;
mod settings;

use std::path::Path;

use tempfile::TempDir;
use throughline_config::Search;

use crate::install::Fake;

fn scratch() -> TempDir {
    tempfile::Builder::new().prefix("a -Dvendor's  café ").tempdir().unwrap()
}

fn fork() -> (TempDir, Fake) {
    let folder = scratch();
    let fake = Fake::fork(folder.path().join("the fork"));
    (folder, fake)
}

fn search(variables: &[(&str, &Path)]) -> Search {
    Search::with_variables(variables.iter().copied()).cargo_metadata(false)
}

fn search_at(fake: &Fake) -> Search {
    search(&[("THROUGHLINE_PREFIX", &fake.prefix)])
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}
