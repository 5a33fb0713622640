//! The programs that upstream's tests run, gathered in one folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err::os::unix::fs::symlink;

use crate::build;
use crate::build::launch;
use crate::host::{self, Host, environment};
use crate::install::Install;
use crate::pipeline::{BuildFlags, Plan};
use crate::support::report::Log;

/// They run patched code, but an install does not have them.
const LTO_DRIVERS: [&str; 2] = ["llvm-lto", "llvm-lto2"];
/// What else the suites run. They are built only for a release that has no stock tools.
const HELPERS: [&str; 20] = [
    "llvm-bcanalyzer",
    "llvm-cat",
    "llvm-cgdata",
    "llvm-cov",
    "llvm-ctxprof-util",
    "llvm-dwarfdump",
    "llvm-extract",
    "llvm-mc",
    "llvm-modextract",
    "llvm-nm",
    "llvm-objdump",
    "llvm-profdata",
    "llvm-readelf",
    "llvm-readobj",
    "llvm-remarkutil",
    "llvm-strings",
    "llvm-symbolizer",
    "lli",
    "obj2yaml",
    "yaml2obj",
];
/// No patch matters to these, and Debian has them in a package apart.
const TEST_UTILITIES: [&str; 4] = ["FileCheck", "count", "not", "split-file"];

/// The tools of `install`, its LTO drivers, and stock tools or its own for the rest.
pub fn of_build(plan: &Plan, install: &Install, flags: &BuildFlags, folder: &Path) -> Result<()> {
    let stock = host::stock_tools(&plan.pin).ok();
    link_all(&install.tool(""), folder)?;
    let wanted = LTO_DRIVERS.into_iter().chain(HELPERS.into_iter().filter(|_| stock.is_none()));
    let lacking = Vec::from_iter(wanted.filter(|it| !install.tool(it).exists()));
    if !lacking.is_empty() {
        build_into(plan, flags, &lacking, folder)?;
    }
    stock.map_or(Ok(()), |stock| link_all(&stock, folder))
}

/// Only stock tools, so that a fault of the patches cannot excuse itself.
pub fn of_stock(plan: &Plan, install: &Install, folder: &Path) -> Result<()> {
    let stock = host::stock_tools(&plan.pin).context(
        "to judge the tests that failed, run `build-llvm --unpatched` with the same flags",
    )?;
    link_all(&stock, folder)?;
    let major = plan.pin.major();
    ensure!(folder.join("ld.lld").exists(), "this needs a stock ld.lld: install lld-{major}");
    TEST_UTILITIES.iter().try_for_each(|name| link(&install.tool(name), folder))
}

fn link_all(tools: &Path, folder: &Path) -> Result<()> {
    fs_err::create_dir_all(folder)?;
    fs_err::read_dir(tools)?.try_for_each(|tool| link(&tool?.path(), folder))
}

/// The first tool of a name stays.
fn link(tool: &Path, folder: &Path) -> Result<()> {
    let link = folder.join(tool.file_name().unwrap_or_default());
    if link.symlink_metadata().is_err() {
        symlink(tool, link)?;
    }
    Ok(())
}

/// Copies them out, since the next build in the work folder may be of other patches.
fn build_into(plan: &Plan, flags: &BuildFlags, tools: &[&str], folder: &Path) -> Result<()> {
    let (host, launchers) = (Host::find(&plan.pin, &plan.config)?, &plan.config.launchers);
    let name = work_name(plan)?;
    launch::start_server(launchers);
    let _lock = plan.cache.lock_for_tools(&format!("work-{}", name.display()))?;
    let log = Log::create(&plan.build_log(&host)?)?;
    let work = plan.cache.folder(Path::new("work").join(name))?;
    let (_, configured) = plan.configure(&host, &plan.source(&flags.fetch)?, &work, &log)?;
    let built = build::run(configured, &host, launchers, flags.jobs.map(usize::from), &log)?.folder;

    log.stage("Building", tools.join(", "));
    let ninja = duct::cmd(&host.ninja, tools).dir(&built);
    let ninja =
        environment::without_stray_variables(launch::prepare(launchers, &work)?.apply(ninja));
    log.run("the build", &ninja)?;
    for tool in tools {
        fs_err::copy(built.join("bin").join(tool), folder.join(tool))?;
    }
    Ok(())
}

fn work_name(plan: &Plan) -> Result<PathBuf> {
    let work = plan.cache.root.join("work");
    let name = plan.entries().iter().find_map(|it| Some(it.strip_prefix(&work).ok()?.to_owned()));
    name.context("this machine cannot build LLVM: run `cargo xtask doctor`")
}
