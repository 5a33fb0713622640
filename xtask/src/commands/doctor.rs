//! `cargo xtask doctor`: whether this machine can build.

use anyhow::{Context, Result, ensure};
use indicatif::HumanBytes;

use crate::host::{self, Host};
use crate::pipeline::Plan;

/// The source, a patched tree, a build and an install of the `dev` profile.
const DISK_NEEDED: u64 = 5 << 30;
const MEMORY_NEEDED: u64 = 2 << 30;

pub fn run(plan: &Plan) -> Result<()> {
    let row = |verdict: &str, what: &str, detail: &str| println!("{verdict:8} {what:20} {detail}");
    for need in host::requirements(&plan.pin, &plan.config) {
        match (&need.found, need.optional) {
            (Some(path), _) => row("ok", &need.name, &path.to_string_lossy()),
            (None, true) => {
                row("slow", &need.name, &format!("{} speeds up the build", need.package))
            }
            (None, false) => row("missing", &need.name, &need.package.to_string()),
        }
    }

    let cache = &plan.cache.root;
    let nearest = cache.ancestors().find(|folder| folder.exists());
    let space = rustix::fs::statvfs(nearest.context("the cache is on no file system")?)?;
    let (disk, memory) = (space.f_bavail * space.f_frsize, host::memory());
    let verdict = |enough: bool| if enough { "ok" } else { "low" };
    let detail = format!("{} free for {}", HumanBytes(disk), cache.display());
    row(verdict(disk >= DISK_NEEDED), "disk", &detail);
    let jobs = host::jobs_for(host::cores(), memory);
    let detail = format!("{}, {} cores: {jobs} jobs", HumanBytes(memory), host::cores());
    row(verdict(memory >= MEMORY_NEEDED), "memory", &detail);

    Host::find(&plan.pin, &plan.config)?;
    ensure!(
        disk >= DISK_NEEDED,
        "a build needs {} of disk: free some, or set THROUGHLINE_CACHE",
        HumanBytes(DISK_NEEDED)
    );
    ensure!(memory >= MEMORY_NEEDED, "a build needs {} of memory", HumanBytes(MEMORY_NEEDED));
    Ok(())
}
