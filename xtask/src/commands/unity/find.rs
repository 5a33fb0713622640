//! `cargo xtask unity`: checks the listed groups, and finds groups for the files that have none.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::checker::{self, Checker, Depth};
use super::headers;
use super::search::Search;
use super::units::{self, Units};
use crate::fetch::{self, FetchFlags};
use crate::host::{self, Host};
use crate::pipeline::Plan;
use crate::request::carried;
use crate::request::config::ConfigFlags;
use crate::request::launchers::Launchers;
use crate::request::unity_list::{List, Target};
use crate::support::cache;
use crate::support::report::Log;
use crate::tree::PatchedTree;

#[derive(clap::Args)]
pub struct UnityFlags {
    /// Only the CMake targets in these folders of LLVM's tree, such as llvm/lib/Target/AArch64
    #[arg(value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// Write nothing, and fail if a listed group has a clash
    #[arg(long)]
    check: bool,
    /// Check this many groups at once [default: fitted to cores and memory]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    fetch: FetchFlags,
}

pub fn run(root: &Path, flags: &UnityFlags) -> Result<()> {
    let mut plan = Plan::new(root, &flags.config)?;
    let layer = plan.config.layers.last().cloned().unwrap_or_else(|| root.join("patches"));
    ensure!(
        flags.check || !(plan.config.layers.is_empty() && carried::is_at(root)),
        "the groups are written to a layer: name yours under `layers` in throughline.toml"
    );
    // Each file's own command is wanted, with its precompiled header.
    let listed = std::mem::take(&mut plan.config.groups);
    plan.config.launchers = Launchers::default();
    let Plan { pin, config, cache, .. } = &plan;
    let host = Host::find(pin, config)?;
    let headers = checker::clang_headers(&host)?;

    let name = cache::key(&("unity", plan.work_name(&host)));
    let _lock = cache.lock_for_tools(&format!("work-{name}"))?;
    let log = Log::create(&cache.folder("logs")?.join(format!("build-{name}.log")))?;
    let source = fetch::source(pin, cache, &flags.fetch, &log)?;
    let work = cache.folder(Path::new("work").join(name))?;
    let (tree, configured) = plan.configure(&host, &source, &work, &log)?;
    let jobs =
        flags.jobs.map_or_else(|| host::jobs_for(host::cores(), host::memory()), usize::from);
    let build = &configured.folder;
    let checker = Checker { host: &host, headers: &headers, build, jobs, log: &log };
    checker.ninja("CMake", "build.ninja", &["build.ninja"])?;
    let mut searches = searches(&checker, &tree, &listed, &flags.folders)?;
    let objects = Vec::from_iter(searches.iter().map(|search| search.units.object.as_str()));
    ensure!(!objects.is_empty(), "no CMake target here has two files to group");
    headers::build(&checker, &objects)?;

    if flags.check {
        check_once(&checker, &mut searches, Depth::Whole)?;
        let clashes = String::from_iter(searches.iter().flat_map(Search::explanations));
        ensure!(
            clashes.is_empty(),
            "these must leave their groups:\n{clashes}Run `cargo xtask unity`."
        );
        log.stage("Checked", "no group has a clash");
        return Ok(());
    }
    let both = [Depth::Outline, Depth::Whole];
    for depths in [&both[..1], &both, &both] {
        searches.iter_mut().try_for_each(Search::deal)?;
        for &depth in depths {
            while check_once(&checker, &mut searches, depth)? {}
        }
    }
    let found = Vec::from_iter(searches.into_iter().map(Search::finish));
    save(found, &listed, &layer, &plan, &log)
}

fn searches<'a>(
    checker: &Checker,
    tree: &'a PatchedTree,
    listed: &List,
    folders: &[PathBuf],
) -> Result<Vec<Search<'a>>> {
    let targets = units::by_target(checker.host, checker.build, &tree.root)?;
    let has_files_in = |units: &Units, folder| units.files.iter().any(|it| it.starts_with(folder));
    for folder in folders {
        ensure!(
            targets.values().any(|units| has_files_in(units, folder)),
            "this configuration compiles nothing in {}: give a path such as llvm/lib/IR, with the \
             --target or --project that builds it",
            folder.display()
        );
    }
    let is_chosen =
        |units: &Units| folders.is_empty() || folders.iter().any(|it| has_files_in(units, it));
    let chosen = targets.into_iter().filter(|(_, units)| units.files.len() > 1 && is_chosen(units));
    Ok(chosen.map(|(name, units)| Search::new(name, units, listed, tree)).collect())
}

/// Checks the groups that are in doubt, and mends them. Returns whether any had a clash.
fn check_once(checker: &Checker, searches: &mut [Search], depth: Depth) -> Result<bool> {
    let trials = Vec::from_iter(searches.iter().flat_map(Search::trials));
    if trials.is_empty() {
        return Ok(false);
    }
    let how = if depth == Depth::Outline { " in outline" } else { "" };
    checker.log.stage("Checking", format!("{} groups{how}", trials.len()));
    let verdicts = checker.clashes(&trials, depth)?;
    let has_clashes = verdicts.iter().any(|clashes| !clashes.is_empty());
    let mut verdicts = verdicts.into_iter();
    searches.iter_mut().for_each(|search| search.mend(&mut verdicts, depth));
    Ok(has_clashes)
}

fn save(
    found: Vec<(String, Target)>,
    listed: &List,
    layer: &Path,
    plan: &Plan,
    log: &Log,
) -> Result<()> {
    let groups = Vec::from_iter(found.iter().flat_map(|(_, target)| &target.groups).map(Vec::len));
    let alone: usize = found.iter().map(|(_, target)| target.alone.len()).sum();
    let grouped: usize = groups.iter().sum();
    log.stage(
        "Found",
        format!("{} groups of {grouped} files, and {alone} files alone", groups.len()),
    );
    let changed = found.into_iter().filter(|(name, target)| listed.0.get(name) != Some(target));
    let changed = Vec::from_iter(changed.filter(|(_, target)| target.files().next().is_some()));
    if changed.is_empty() {
        log.stage("Checked", "the list is up to date");
        return Ok(());
    }
    let mut own = List::of_layer(layer, &plan.pin)?;
    own.0.extend(changed);
    own.save(layer, &plan.pin)?;
    log.stage("Wrote", List::path(layer, &plan.pin).display());
    Ok(())
}
