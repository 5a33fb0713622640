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
use crate::support::text;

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
    let ninja = install_side_by_side(&host.ninja, build, scratch)?;
    log.run("the install", &environment::without_stray_variables(ninja.env("DESTDIR", scratch)))?;
    Ok(scratch.join(NOMINAL_PREFIX))
}

/// LLVM gives the terminal to each of its components' installs, so Ninja would run them one by one.
fn install_side_by_side(ninja: &Path, build: &Build, scratch: &Path) -> Result<duct::Expression> {
    let Build { folder, local_jobs } = build;
    let (rules, copy) = (text::read(&folder.join("build.ninja"))?, scratch.join("install.ninja"));
    fs_err::write(&copy, rules.replace("\n  pool = console\n", "\n"))?;
    Ok(duct::cmd!(
        ninja,
        "-C",
        folder,
        "-f",
        copy,
        format!("-j{local_jobs}"),
        "install-distribution"
    ))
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

#[cfg(test)]
mod tests {
    use crate::build::Build;

    const PROJECT: &str = r#"
        cmake_minimum_required(VERSION 3.20)
        project(two NONE)
        function(component name other)
          add_custom_target(install-${name} USES_TERMINAL VERBATIM
            COMMAND timeout 30 sh -e ../install.sh ${name} ${other})
        endfunction()
        component(left right)
        component(right left)
        add_custom_target(install-distribution)
        add_dependencies(install-distribution install-left install-right)
    "#;

    /// Each of two components runs `script` with its own name and the other's, and leaves a file.
    fn assert_installs(local_jobs: usize, script: &str) {
        let scratch = tempfile::tempdir().unwrap();
        let source = scratch.path();
        let build = Build { folder: source.join("a build"), local_jobs };
        fs_err::write(source.join("CMakeLists.txt"), PROJECT).unwrap();
        fs_err::write(source.join("install.sh"), script).unwrap();
        duct::cmd!("cmake", "-GNinja", "-S", source, "-B", &build.folder).read().unwrap();

        let ninja = which::which("ninja").unwrap();
        super::install_side_by_side(&ninja, &build, source).unwrap().read().unwrap();
        assert!(build.folder.join("left").exists() && build.folder.join("right").exists());
    }

    #[test]
    fn components_that_ask_for_the_terminal_are_installed_side_by_side() {
        assert_installs(2, "touch $1; until test -e $2; do sleep 0.1; done");
    }

    #[test]
    fn with_one_job_they_take_turns() {
        assert_installs(1, "mkdir busy; sleep 0.3; touch $1; rmdir busy");
    }
}
