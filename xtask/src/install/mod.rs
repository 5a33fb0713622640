//! Stage 4: an install prefix, named by its content and never changed afterwards.

pub mod compilers;
pub mod licenses;
pub mod manifest;
pub mod prebuilt;
pub mod reader;

use std::fs::FileTimes;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::build::Build;
use crate::host::{Host, environment};
use crate::request::recipe::NOMINAL_PREFIX;
use crate::support::cache::{self, Cache};
use crate::support::report::Log;

/// The folder of a prefix that describes it.
pub const SHARE: &str = "share/throughline";

/// Each patch edit makes an install of a gigabyte.
const INSTALLS_KEPT: usize = 8;

pub struct Install {
    pub prefix: PathBuf,
}

impl Install {
    /// The install at `prefix` if there is one. It is marked as just used, and no other run
    /// removes it while this process lives.
    pub fn find(prefix: &Path) -> Option<Self> {
        let folder = std::fs::File::open(prefix).ok()?;
        // Not its time of modification, by which Cargo would rebuild all that watches it.
        let used = FileTimes::new().set_accessed(SystemTime::now());
        // A read-only cache is still usable.
        folder.lock_shared().and_then(|()| folder.set_times(used)).ok();
        std::mem::forget(folder);
        prefix.exists().then(|| Self { prefix: prefix.to_owned() })
    }

    pub fn tool(&self, name: &str) -> PathBuf {
        self.prefix.join("bin").join(name)
    }
}

/// Installs LLVM under `scratch`, and returns its prefix there.
pub fn stage(build: &Build, host: &Host, scratch: &Path, log: &Log) -> Result<PathBuf> {
    let ninja = duct::cmd!(&host.ninja, "-C", &build.folder, "install-distribution");
    log.run("the install", &environment::without_stray_variables(ninja.env("DESTDIR", scratch)))?;
    Ok(scratch.join(NOMINAL_PREFIX))
}

/// Makes `prefix` of what `fill` returns, as `cache::publish` does.
pub fn publish(
    cache: &Cache,
    prefix: &Path,
    fill: impl FnOnce(&Path) -> Result<PathBuf>,
) -> Result<Install> {
    let _lock = cache.lock_for_tools("installs")?;
    if let Some(made_meanwhile) = Install::find(prefix) {
        return Ok(made_meanwhile);
    }
    cache::publish(prefix, fill)?;
    let install = Install::find(prefix).unwrap_or(Install { prefix: prefix.to_owned() });
    remove_least_used(&cache.folder("installs")?)?;
    Ok(install)
}

fn remove_least_used(installs: &Path) -> Result<()> {
    let mut by_use = Vec::new();
    for entry in fs_err::read_dir(installs)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        match name.split_once('.') {
            // A killed run left it, since the caller holds the lock.
            Some((key, "partial" | "removed")) if cache::is_key(key) => {
                cache::remove(&entry.path())?
            }
            None if cache::is_key(&name) => {
                by_use.push((entry.metadata()?.accessed()?, entry.path()))
            }
            _ => {}
        }
    }
    by_use.sort();
    by_use.iter().rev().skip(INSTALLS_KEPT).try_for_each(|(_, old)| cache::evict(old).map(drop))
}
