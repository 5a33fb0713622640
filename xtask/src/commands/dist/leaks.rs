//! Keeps the builder's paths out of an archive.

use std::collections::BTreeSet;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::install::reader;
use crate::pipeline::Plan;

pub struct BuilderPaths(BTreeSet<PathBuf>);

impl BuilderPaths {
    pub fn new(root: &Path, plan: &Plan) -> Self {
        let cache = ["work", "sources", "installs", "readers"].map(|it| plan.cache.root.join(it));
        let registry = reader::cargo_home().map(|home| home.join("registry"));
        let fork = plan.config.layers.iter().cloned().chain([root.to_owned()]);
        let given = cache.into_iter().chain(registry).chain(fork);
        let paths = given.flat_map(|path| [path.canonicalize().ok(), Some(path)]).flatten();
        // A checkout at /src or /work would be found in paths that are nobody's.
        Self(
            paths
                .filter(|path| path.components().count() > 2)
                .map(|it| it.components().collect())
                .collect(),
        )
    }

    pub fn refuse_in(&self, name: &str, bytes: &[u8]) -> Result<()> {
        if let Some(path) = self.0.iter().find(|path| contains(bytes, path.as_os_str().as_bytes()))
        {
            bail!(
                "{name} holds the builder's path {}, so no archive was written. Take it out of the \
                 define, flag or patch that puts it there",
                path.display()
            );
        }
        Ok(())
    }

    pub fn refuse_link(name: &str, target: &Path) -> Result<()> {
        ensure!(
            target.is_relative(),
            "{name} is a link to {}, so the archive would not be relocatable: install it as a \
             relative link or a file",
            target.display()
        );
        Ok(())
    }
}

/// The C library's search, because this tool runs unoptimized and a prefix is a gigabyte.
fn contains(bytes: &[u8], part: &[u8]) -> bool {
    // SAFETY: each pointer is given with the length of its slice, and is only read.
    let found = unsafe {
        libc::memmem(bytes.as_ptr().cast(), bytes.len(), part.as_ptr().cast(), part.len())
    };
    !found.is_null()
}
