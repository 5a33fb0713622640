//! Removes the objects that were compiled with system headers that have changed since.
//!
//! Ninja goes by modification times, and a package's files have the time at which the package was
//! made. So after an upgrade it keeps stale objects, and a precompiled header that clang refuses.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::host::{Host, environment};
use crate::support::report::Log;
use crate::support::{cache, checksums};

/// The system that all objects of a work folder were compiled for, when this was written.
#[derive(Deserialize, Serialize)]
struct Record {
    /// To install a newer GCC changes these, and no header.
    search_path: Vec<String>,
    checksums: BTreeMap<String, Option<String>>,
}

/// Returns whether anything had changed. To be called before Ninja runs and after it, since an
/// upgrade may also come in between.
pub fn discard_stale_objects(host: &Host, build: &Path, log: &Log) -> Result<bool> {
    let work = build.parent().context("the build folder lies in the work folder")?;
    let file = work.join("system-headers.json");
    let old: Option<Record> =
        std::fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok());
    let listing = duct::cmd!(&host.ninja, "-t", "deps").dir(build).stdout_capture().run()?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    let objects = headers_by_object(&listing, &format!("{}/", work.display()));

    let mut headers: BTreeSet<&str> = objects.values().flatten().copied().collect();
    headers.extend(old.iter().flat_map(|old| old.checksums.keys()).map(String::as_str));
    let checksum = |header: &&str| (header.to_string(), checksums::of_file(header.as_ref()).ok());
    let new = Record {
        search_path: search_path(host),
        checksums: headers.iter().map(checksum).collect(),
    };

    let mut has_changed = false;
    if let Some(old) = &old {
        let is_changed = |header: &&str| match old.checksums.get(*header) {
            Some(checksum) => *checksum != new.checksums[*header],
            // It was first read since the record was written, perhaps before it was replaced.
            None => replaced_at(header.as_ref()) >= replaced_at(&file),
        };
        let changed = BTreeSet::from_iter(headers.iter().copied().filter(is_changed));
        let has_moved = old.search_path != new.search_path;
        if let Some(what) =
            has_moved.then_some("the compiler's search path").or(changed.first().copied())
        {
            log.stage("Discarding", format!("stale objects, since {what} has changed"));
            let is_fresh =
                |headers: &Vec<&str>| !has_moved && !headers.iter().any(|it| changed.contains(it));
            remove_objects(build, |object| objects.get(object).is_some_and(is_fresh))?;
            has_changed = true;
        }
    }
    cache::write_whole(&file, serde_json::to_vec(&new)?)?;
    Ok(has_changed)
}

/// Ninja prints `OBJECT: #deps ...`, and below it an indented line for each file that it read.
fn headers_by_object<'a>(listing: &'a str, work: &str) -> BTreeMap<&'a str, Vec<&'a str>> {
    let of_object = |block: &'a str| {
        let (object, rest) = block.split_once(": #deps ")?;
        let files = rest.split('\n').filter_map(|line| line.strip_prefix("    "));
        Some((object, files.filter(|it| it.starts_with('/') && !it.starts_with(work)).collect()))
    };
    listing.split("\n\n").filter_map(of_object).collect()
}

fn search_path(host: &Host) -> Vec<String> {
    let probe = duct::cmd!(&host.compiler, "-xc++", "-E", "-v", "/dev/null").env("LC_ALL", "C");
    let probe = environment::without_stray_variables(probe).stderr_to_stdout().unchecked();
    let text = probe.read().unwrap_or_default();
    let lines = text.lines().skip_while(|line| !line.starts_with("#include <...>")).skip(1);
    lines.map_while(|line| line.strip_prefix(' ')).map(str::to_owned).collect()
}

/// The time of the last change to the inode, which no installer can set back.
fn replaced_at(path: &Path) -> Option<(i64, i64)> {
    path.metadata().ok().map(|file| (file.ctime(), file.ctime_nsec()))
}

/// Also those that have left Ninja's graph, since they may come back.
fn remove_objects(build: &Path, is_kept: impl Fn(&str) -> bool) -> Result<()> {
    for entry in WalkDir::new(build) {
        let path = entry?.into_path();
        let object = path.strip_prefix(build)?.to_string_lossy();
        if object.ends_with(".o") && object.contains("CMakeFiles/") && !is_kept(&object) {
            cache::remove(&path)?;
        }
    }
    Ok(())
}
