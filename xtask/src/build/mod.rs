//! Stage 3: configuring and compiling.

pub mod configure;
pub mod groups;
pub mod launch;
pub mod system_headers;

use std::path::PathBuf;

use anyhow::{Context, Result};

use self::configure::Configured;
use self::system_headers::discard_stale_objects;
use crate::host::{self, Host, environment};
use crate::request::launchers::Launchers;
use crate::support::exhaustion::{self, Killed};
use crate::support::report::Log;

/// A build folder in which everything to install is up to date.
pub struct Build {
    pub folder: PathBuf,
    /// How many of its jobs this machine may run at once.
    pub local_jobs: usize,
}

pub fn run(
    configured: Configured,
    host: &Host,
    launchers: &Launchers,
    jobs: Option<usize>,
    log: &Log,
) -> Result<Build> {
    let Configured { folder, mut groups } = configured;
    let work = folder.parent().context("the build folder lies in the work folder")?;
    let launch = launch::prepare(launchers, work)?;
    let capacity = host::jobs_for(host::cores(), host::memory());
    let mut jobs = jobs.or(launch.worker_slots).unwrap_or(capacity);
    discard_stale_objects(host, &folder, log)?;
    loop {
        log.stage("Building", format!("with {jobs} jobs, logging to {}", log.path().display()));
        let ninja = duct::cmd!(&host.ninja, "-C", &folder, format!("-j{jobs}"), "distribution");
        let built =
            log.run("the build", &environment::without_stray_variables(launch.apply(ninja)));
        match discard_stale_objects(host, &folder, log) {
            Ok(true) => continue,
            // The build's own error says more, as of a full disk.
            Err(error) if built.is_ok() => return Err(error),
            _ => {}
        }
        match built {
            Ok(()) => break,
            Err(error) if error.is::<Killed>() && jobs > 1 => {
                log.stage("Retrying", Killed);
                jobs /= 2;
            }
            Err(error) if error.is::<Killed>() => return Err(error.context(exhaustion::MEMORY_FIX)),
            Err(error) => {
                let output = fs_err::read(log.path())?;
                let output = String::from_utf8_lossy(&output);
                // What failed in an earlier try may have failed for a stale header.
                let output = output.rsplit("== Building ").next().unwrap_or_default();
                let split = groups.split_failed(output)?.join(", ");
                if split.is_empty() {
                    return groups.rejoin().and(Err(error));
                }
                log.stage("Retrying", format!("with the files of {split} compiled one by one"));
            }
        }
    }
    launch.report(log);
    Ok(Build { folder, local_jobs: jobs.min(capacity) })
}
