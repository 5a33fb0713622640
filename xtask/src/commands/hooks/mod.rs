//! `cargo xtask hooks`: shows that each hook in the patches has a test which fails without it.

mod pairing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::commands::test::lit::{Lit, Outcome, Verdict};
use crate::commands::test::own::{Suite, skip_of};
use crate::pipeline::{self, BuildFlags};
use crate::request::carried;
use crate::request::series::Series;
use crate::support::text;

#[derive(clap::Args)]
pub struct HooksFlags {
    /// Check only the hooks whose name contains this
    filter: Option<String>,
    /// Check only the hooks in clang, which the default profile cannot
    #[arg(long)]
    only_clang: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(root: &Path, flags: &HooksFlags) -> Result<()> {
    ensure!(
        !carried::is_at(root),
        "an installed tool carries no tests: pass --root with a checkout"
    );
    let (plan, install) = pipeline::build(root, &flags.build)?;
    ensure!(
        plan.config.assertions && !plan.config.unpatched,
        "only a patched build with assertions can switch a hook off: use --profile dev"
    );
    let patches = Series::load(root, plan.config.line, &[], &plan.pin)?.patches;
    let (mut hooks, mut faults) =
        pairing::pair(&patches, &pairing::read_tests(root)?, plan.pin.major());
    let filter = flags.filter.as_deref().unwrap_or_default();
    hooks.retain(|name, _| name.contains(filter));
    if flags.only_clang {
        hooks.retain(|_, tests| tests.iter().all(|test| test.starts_with("toolchain")));
    }
    faults.retain(|fault| fault.contains(filter));
    ensure!(!hooks.is_empty() || !faults.is_empty(), "no hook's name contains `{filter}`");

    let lit = Lit::new(&plan, &flags.build, "")?;
    let suite = Suite::new(root, &plan, &install)?;
    let tests = Vec::from_iter(BTreeSet::from_iter(hooks.values().flatten().cloned()));
    if !tests.is_empty() {
        let outcomes = suite.run(&lit, Lit::run, &tests, &[])?;
        let (elsewhere, here): (Vec<_>, Vec<_>) =
            outcomes.iter().partition(|test| skip_of(test, &plan.config).is_for_another_profile);
        let is_here = |path: &PathBuf| elsewhere.iter().all(|test| Path::new(test.path()) != path);
        hooks.values_mut().for_each(|tests| tests.retain(is_here));
        for (name, _) in hooks.iter().filter(|(_, tests)| tests.is_empty()) {
            println!("not checked: {name}, whose tests need another profile");
        }
        hooks.retain(|_, tests| !tests.is_empty());
        let unfit = here.into_iter().filter(|test| test.verdict() != Verdict::Passed);
        let unfit = Vec::from_iter(unfit.map(Outcome::path)).join(", ");
        ensure!(unfit.is_empty(), "these tests must run and pass with every hook on: {unfit}");
    }

    let pending = Mutex::new(hooks.iter());
    let work = || -> Result<Vec<String>> {
        let next = || pending.lock().ok()?.next();
        let check =
            |(name, tests): (&String, &Vec<PathBuf>)| try_without(&suite, &lit, name, tests);
        std::iter::from_fn(next).filter_map(|hook| check(hook).transpose()).collect()
    };
    for found in std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..lit.jobs).map(|_| scope.spawn(work)));
        Vec::from_iter(workers.into_iter().map(|worker| worker.join().expect("a worker panicked")))
    }) {
        faults.extend(found?);
    }
    faults.sort();
    ensure!(
        faults.is_empty(),
        "{}\nMove such a hook, give it a test with a line `GUARDS: NAME`, or delete it.",
        faults.join("\n")
    );
    println!("{} hooks, each with a test that fails without it", hooks.len());
    Ok(())
}

/// What is wrong with the hook, unless each of its tests fails when it is off.
fn try_without(suite: &Suite, lit: &Lit, name: &str, tests: &[PathBuf]) -> Result<Option<String>> {
    for test in tests {
        let log = tempfile::NamedTempFile::new()?;
        let params = [("hook-off", Path::new(name)), ("hook-log", log.path())];
        let outcomes = suite.run(lit, Lit::run_silently, std::slice::from_ref(test), &params)?;
        let is_reached = text::read(log.path())?.lines().any(|line| line == name);
        let has_failed = outcomes.iter().any(|test| test.verdict() == Verdict::Failed);
        if !is_reached || !has_failed {
            let why = if is_reached { "passes without it" } else { "never reaches it" };
            return Ok(Some(format!("{name}: tests/{} {why}", test.display())));
        }
    }
    Ok(None)
}
