//! Builds the generated and precompiled headers that a check reads, and no library.

use anyhow::Result;

use super::checker::Checker;
use crate::build::system_headers::discard_stale_objects;
use crate::support::cache;

const MANIFEST: &str = "headers.ninja";

/// All that must exist before these objects are compiled.
pub fn build(checker: &Checker, objects: &[&str]) -> Result<()> {
    let Checker { host, build, log, .. } = checker;
    let manifest = fs_err::read_to_string(build.join("build.ninja"))?;
    let manifest = String::from_iter(manifest.lines().map(|line| without_waiting(line) + "\n"));
    cache::write_if_changed(&build.join(MANIFEST), manifest.as_bytes())?;

    let query = duct::cmd(&host.ninja, [&["-t", "query"], objects].concat()).dir(build).read()?;
    let inputs = query.lines().filter_map(|line| line.trim_start().strip_prefix('|'));
    let inputs = inputs.map(|input| input.trim_start_matches('|').trim_start());
    // With no target at all, Ninja would build everything.
    let targets = Vec::from_iter(inputs.filter(|input| !is_library(input)).chain(["build.ninja"]));
    log.stage("Building", format!("headers, logging to {}", log.path().display()));
    discard_stale_objects(host, build, log)?;
    checker.ninja("the build", MANIFEST, &targets)?;
    // This records the system's headers, before the long wait in which they could be replaced.
    if discard_stale_objects(host, build, log)? { self::build(checker, objects) } else { Ok(()) }
}

/// CMake makes a target's generated files wait for all the libraries that the target links.
fn without_waiting(line: &str) -> String {
    match line.split_once(" || ").filter(|_| line.starts_with("build ")) {
        Some((edge, order_only)) => {
            let kept = Vec::from_iter(order_only.split(' ').filter(|input| !is_library(input)));
            format!("{edge} || {}", kept.join(" "))
        }
        None => line.to_owned(),
    }
}

fn is_library(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with("obj.") || name.split('.').skip(1).any(|ending| matches!(ending, "a" | "so"))
}
