//! Upstream's suites: no test may fail that passes unpatched.
//!
//! Each runs with our tools on the patched tests. Only its failures then run again, with
//! unpatched tools on upstream's own files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::tally::Tally;
use super::{mirror, toolbox};
use crate::commands::test::lit::{Lit, Runner, Verdict};
use crate::install::Install;
use crate::pipeline::{BuildFlags, Plan};
use crate::request::config::Config;
use crate::request::series::Series;
use crate::support::cache;
use crate::tree::apply;

const SITE_CONFIG: &str = include_str!("../../../recipe/upstream-lit.site.cfg.py");
/// The folders of the source that have a lit configuration each.
const TEST_ROOTS: [&str; 2] = ["llvm/test", "lld/test"];
/// It runs only `llvm-mc`, and needs assertions there. The stock one serves, and has none.
const NEEDS_OWN_ASSEMBLER: &str = "llvm/test/CodeGen/ARM/deprecated-asm.s";
/// One path in the source a line.
const FAILURES: &str = "target/upstream-failures.txt";

#[derive(clap::Args)]
pub struct Selection {
    /// With --upstream, run only these suites
    #[arg(long, requires = "upstream", value_name = "NAME", value_delimiter = ',')]
    suite: Vec<Suite>,
    /// With --upstream, run only the tests that failed when they last ran
    #[arg(long, requires = "upstream")]
    failed: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// CodeGen/MIR, CodeGen/Generic and the CodeGen folders of the targets that are built
    Codegen,
    Transforms,
    Lto,
    Thinlto,
    /// lld's ELF tests
    Lld,
}

impl Suite {
    fn folders(self, config: &Config) -> Vec<String> {
        let folder = match self {
            Self::Codegen => {
                let names = config.targets.iter().map(String::as_str).chain(["MIR", "Generic"]);
                return names.flat_map(codegen_folders).collect();
            }
            Self::Transforms => "llvm/test/Transforms",
            Self::Lto => "llvm/test/LTO",
            Self::Thinlto => "llvm/test/ThinLTO",
            Self::Lld => "lld/test/ELF",
        };
        vec![folder.to_owned()]
    }
}

pub fn codegen_folders(target: &str) -> impl Iterator<Item = String> {
    let more: &[&str] = if target == "ARM" { &["Thumb", "Thumb2"] } else { &[] };
    [target].into_iter().chain(more.iter().copied()).map(|name| format!("llvm/test/CodeGen/{name}"))
}

impl Selection {
    fn paths(&self, config: &Config) -> Result<Vec<String>> {
        let suites = if self.suite.is_empty() { Suite::value_variants() } else { &self.suite };
        let folders = Vec::from_iter(suites.iter().flat_map(|suite| suite.folders(config)));
        if !self.failed {
            return Ok(folders);
        }
        let mut failures = Vec::from_iter(recorded_failures());
        failures.retain(|test| folders.iter().any(|folder| Path::new(test).starts_with(folder)));
        ensure!(!failures.is_empty(), "{FAILURES} lists no test of these suites");
        Ok(failures)
    }
}

/// One set of tools with one set of test files.
struct Site {
    /// It has the tools in `bin`, and takes what the tests write.
    folder: PathBuf,
    source: PathBuf,
    /// The install whose headers tell which features were built.
    prefix: PathBuf,
}

impl Site {
    /// Tests are given and returned by their paths in the source.
    fn run(&self, lit: &Lit, runner: Runner, paths: &[String]) -> Result<Vec<(String, Verdict)>> {
        let mut verdicts = Vec::new();
        for root in TEST_ROOTS {
            let below = paths.iter().filter(|path| Path::new(path).starts_with(root));
            let tests = Vec::from_iter(below.map(|path| self.folder.join(path)));
            if tests.is_empty() {
                continue;
            }
            let site_config = self.folder.join(root).join("lit.site.cfg.py");
            cache::write_if_changed(&site_config, SITE_CONFIG.as_bytes())?;
            let params =
                [("source", &*self.source), ("site", &self.folder), ("prefix", &self.prefix)];
            let outcomes = runner(lit, &tests, &params)?;
            verdicts
                .extend(outcomes.iter().map(|it| (format!("{root}/{}", it.path()), it.verdict())));
        }
        Ok(verdicts)
    }
}

pub fn run(
    root: &Path,
    plan: &Plan,
    install: &Install,
    flags: &BuildFlags,
    lit: &Lit,
    selection: &Selection,
) -> Result<Tally> {
    let (paths, scratch) = (selection.paths(&plan.config)?, tempfile::tempdir()?);
    let site = |name: &str, source: &Path| Site {
        folder: scratch.path().join(name),
        source: source.to_owned(),
        prefix: install.prefix.clone(),
    };
    let patched = site("patched", &scratch.path().join("source"));
    let series = match plan.config.unpatched {
        true => Series::default(),
        false => Series::load(root, plan.config.line, &plan.config.layers, &plan.pin)?,
    };
    mirror::create(&lit.source.root, &apply::changes(&lit.source, &series)?, &patched.source)?;
    toolbox::of_build(plan, install, flags, &patched.folder.join("bin"))?;
    let mut verdicts = patched.run(lit, Lit::run, &paths)?;
    for (_, verdict) in verdicts.iter_mut().filter(|(test, _)| test == NEEDS_OWN_ASSEMBLER) {
        *verdict = Verdict::Unsupported;
    }
    record_failures(&verdicts)?;

    let mut tally = Tally {
        passed: having(Verdict::Passed, &verdicts).len(),
        unsupported: having(Verdict::Unsupported, &verdicts).len(),
        failed: having(Verdict::Failed, &verdicts),
        ..Tally::default()
    };
    // A test that a patch adds has nothing to be compared with.
    let mut suspects = tally.failed.clone();
    suspects.retain(|test| lit.source.root.join(test).exists());
    if !suspects.is_empty() {
        let baseline = site("baseline", &lit.source.root);
        gather_baseline_tools(root, plan, install, flags, &baseline.folder.join("bin"))?;
        let verdicts = baseline.run(lit, Lit::run_briefly, &suspects)?;
        for test in having(Verdict::Unsupported, &verdicts) {
            println!("Stock tools cannot run {test}: to judge it, run `build-llvm --unpatched`");
        }
        tally.broken_upstream = having(Verdict::Failed, &verdicts);
        tally.failed.retain(|test| !tally.broken_upstream.contains(test));
    }
    Ok(tally)
}

/// An `--unpatched` install is the exact baseline, but costs a whole build if there is none.
fn gather_baseline_tools(
    root: &Path,
    plan: &Plan,
    install: &Install,
    flags: &BuildFlags,
    folder: &Path,
) -> Result<()> {
    let mut config = flags.config.clone();
    config.unpatched = true;
    let unpatched = Plan::new(root, &config)?;
    if let Ok(install) = unpatched.current_install() {
        println!("Running the failed tests on the --unpatched install");
        return toolbox::of_build(&unpatched, &install, flags, folder);
    }
    println!("Running the failed tests on stock tools, since there is no --unpatched install");
    toolbox::of_stock(plan, install, folder)
}

fn having(wanted: Verdict, verdicts: &[(String, Verdict)]) -> Vec<String> {
    verdicts.iter().filter(|(_, it)| *it == wanted).map(|(test, _)| test.clone()).collect()
}

fn recorded_failures() -> BTreeSet<String> {
    std::fs::read_to_string(FAILURES).unwrap_or_default().lines().map(str::to_owned).collect()
}

/// What is known of the tests that did not run stays.
fn record_failures(verdicts: &[(String, Verdict)]) -> Result<()> {
    let mut failures = recorded_failures();
    for (test, verdict) in verdicts {
        match verdict {
            Verdict::Failed => failures.insert(test.clone()),
            _ => failures.remove(test),
        };
    }
    let lines = String::from_iter(failures.into_iter().map(|test| test + "\n"));
    cache::write_if_changed(Path::new(FAILURES), lines.as_bytes())
}
