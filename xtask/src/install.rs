//! Stage 5: an install prefix, named by its content and never changed afterwards.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::build::Build;
use crate::cache;
use crate::configure::NOMINAL_PREFIX;
use crate::host::Host;
use crate::report::Log;

/// Each patch edit makes an install of a gigabyte.
const INSTALLS_KEPT: usize = 8;

pub struct Install {
    pub prefix: PathBuf,
}

impl Install {
    /// The install at `prefix` if there is one, marked as just used.
    pub fn find(prefix: &Path) -> Option<Self> {
        // A read-only cache is still usable.
        std::fs::File::open(prefix).ok()?.set_modified(SystemTime::now()).ok();
        Some(Self { prefix: prefix.to_owned() })
    }

    pub fn tool(&self, name: &str) -> PathBuf {
        self.prefix.join("bin").join(name)
    }
}

/// `add_tools` puts into the prefix what LLVM's own build does not.
pub fn run(
    build: &Build,
    host: &Host,
    prefix: &Path,
    log: &Log,
    add_tools: impl FnOnce(&Path) -> Result<()>,
) -> Result<Install> {
    log.stage("Installing", prefix.display());
    cache::publish(prefix, |scratch| {
        let ninja = duct::cmd!(&host.ninja, "-C", &build.folder, "install-distribution");
        log.run("the install", &ninja.env("DESTDIR", scratch))?;
        let staged = scratch.join(NOMINAL_PREFIX);
        add_tools(&staged)?;
        Ok(staged)
    })?;
    if let Some(installs) = prefix.parent() {
        remove_least_used(installs)?;
    }
    Ok(Install { prefix: prefix.to_owned() })
}

fn remove_least_used(installs: &Path) -> Result<()> {
    let mut by_use = Vec::new();
    for entry in fs_err::read_dir(installs)? {
        let entry = entry?;
        by_use.push((entry.metadata()?.modified()?, entry.path()));
    }
    by_use.sort();
    for (_, prefix) in by_use.iter().rev().skip(INSTALLS_KEPT) {
        // Renamed first, so that half an install is never found under its key.
        let doomed = prefix.with_extension("removed");
        fs_err::rename(prefix, &doomed)?;
        cache::remove(&doomed)?;
    }
    Ok(())
}
