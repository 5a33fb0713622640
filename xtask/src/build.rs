//! Stage 4: compiling.

use std::path::PathBuf;

use anyhow::Result;

use crate::configure::Configured;
use crate::host::{self, Host};
use crate::report::Log;

/// A build folder in which everything to install is up to date.
pub struct Build {
    pub folder: PathBuf,
}

pub fn run(configured: Configured, host: &Host, jobs: Option<usize>, log: &Log) -> Result<Build> {
    let jobs = jobs.unwrap_or_else(|| host::jobs_for(host::cores(), host::memory()));
    log.stage("Building", format!("with {jobs} jobs, logging to {}", log.path().display()));
    let folder = configured.folder;
    let ninja = duct::cmd!(&host.ninja, "-C", &folder, format!("-j{jobs}"), "distribution");
    log.run("the build", &ninja)?;
    Ok(Build { folder })
}
