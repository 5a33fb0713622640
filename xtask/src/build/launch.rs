//! Compiling through ccache, sccache or distcc.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::host;
use crate::request::launchers::{CompilerCache, Launchers};
use crate::request::recipe::Defines;
use crate::support::cache;
use crate::support::report::Log;

/// The launchers' settings for one build.
#[derive(Default)]
pub struct Launch {
    variables: Vec<(&'static str, OsString)>,
    pub worker_slots: Option<usize>,
    distcc_log: Option<PathBuf>,
}

pub fn defines(launchers: &Launchers) -> Defines {
    let Some(launcher) = launchers.programs().next() else { return Defines::new() };
    // Jobs are counted by the workers' slots, but every link runs here.
    let links = host::jobs_for(host::cores(), host::memory());
    Defines::from([
        ("CMAKE_C_COMPILER_LAUNCHER".to_owned(), launcher.to_owned()),
        ("CMAKE_CXX_COMPILER_LAUNCHER".to_owned(), launcher.to_owned()),
        ("LLVM_PARALLEL_LINK_JOBS".to_owned(), links.to_string()),
    ])
}

/// A server that the first compile started would inherit the work folder's lock.
pub fn start_server(launchers: &Launchers) {
    if launchers.cache == Some(CompilerCache::Sccache) {
        // It fails if one is running already; any other fault fails the first compile.
        let start = duct::cmd!("sccache", "--start-server");
        start.stdin_null().stdout_null().stderr_null().run().ok();
    }
}

pub fn prepare(launchers: &Launchers, work: &Path) -> Result<Launch> {
    let mut launch = Launch::default();
    if launchers.cache == Some(CompilerCache::Ccache) {
        // So that a cache in another place, or on another machine, gets the same hits.
        launch.variables.push(("CCACHE_BASEDIR", work.into()));
    }
    if launchers.distcc.is_empty() {
        return Ok(launch);
    }
    let (hosts, state) = (launchers.distcc.join(" "), work.join("distcc"));
    // Each build tries every worker anew.
    cache::remove(&state)?;
    fs_err::create_dir(&state)?;
    launch.variables.extend([
        ("CCACHE_PREFIX", "distcc".into()),
        ("DISTCC_DIR", state.clone().into()),
        ("DISTCC_FALLBACK", "1".into()),
        ("DISTCC_HOSTS", hosts.clone().into()),
    ]);
    let slots = launch.apply(duct::cmd!("distcc", "-j")).read().ok();
    launch.worker_slots = slots.and_then(|slots| slots.parse().ok()).filter(|&slots| slots > 0);
    launch.worker_slots.with_context(|| {
        format!("distcc cannot use the workers `{hosts}`: write each as HOST[:PORT][/JOBS]")
    })?;
    let log = state.join("log");
    launch.variables.extend([("DISTCC_LOG", log.clone().into()), ("DISTCC_VERBOSE", "1".into())]);
    launch.distcc_log = Some(log);
    Ok(launch)
}

impl Launch {
    pub fn apply(&self, command: duct::Expression) -> duct::Expression {
        self.variables.iter().fold(command, |command, (name, value)| command.env(name, value))
    }

    /// distcc falls back to this machine in silence, so say where the files were compiled.
    pub fn report(&self, log: &Log) {
        let Some(path) = &self.distcc_log else { return };
        let Ok(text) = std::fs::read(path) else { return };
        let text = String::from_utf8_lossy(&text);
        let compiles = text.lines().filter(|line| line.contains("] compile "));
        let done = compiles.filter(|line| line.ends_with(" completed ok"));
        let (here, away): (Vec<_>, Vec<_>) = done.partition(|it| it.contains(" on localhost "));
        let (here, away) = (here.len(), away.len());
        let why = if here > 0 { format!("; {} says why", path.display()) } else { String::new() };
        log.stage("Compiled", format!("{away} files on workers and {here} here{why}"));
    }
}
