//! The project's own tests: those of its crates, then the lit suites in `tests/`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::tally::{DEFAULT_LINE, Skip, Tally};
use crate::commands::test::lit::{Lit, Outcome, Runner, Verdict};
use crate::host::{Host, environment};
use crate::install::Install;
use crate::pipeline::Plan;
use crate::request::config::{CROSS_TARGETS, Config};
use crate::request::line::Line;

/// The first would build the default line, and the others' bindings are for it.
const FOR_THE_DEFAULT_LINE: [&str; 3] = [
    "guide::a_vendor_patches_builds_and_ships_and_a_user_builds_on_the_archive",
    "the_rust_example_reads_back_the_tags_that_it_attached",
    "the_rust_example_looks_up_the_tags_of_a_jit",
];

/// The lit tests, with the tools that they need.
pub struct Suite {
    folder: PathBuf,
    prefix: PathBuf,
    host: Host,
}

impl Suite {
    pub fn new(root: &Path, plan: &Plan, install: &Install) -> Result<Self> {
        let host = Host::find(&plan.pin, &plan.config)?;
        Ok(Self { folder: root.join("tests"), prefix: install.prefix.clone(), host })
    }

    /// `tests` are paths below `tests/`, and `more` are further parameters of `lit.cfg.py`.
    pub fn run(
        &self,
        lit: &Lit,
        runner: Runner,
        tests: &[PathBuf],
        more: &[(&str, &Path)],
    ) -> Result<Vec<Outcome>> {
        let scratch = tempfile::tempdir()?;
        let params = [
            ("prefix", self.prefix.as_path()),
            ("compiler", &self.host.compiler),
            ("c-compiler", &self.host.c_compiler),
            ("output", scratch.path()),
        ];
        let tests = Vec::from_iter(tests.iter().map(|test| self.folder.join(test)));
        runner(lit, &tests, &[&params, more].concat())
    }
}

pub fn run(root: &Path, plan: &Plan, install: &Install, lit: &Lit, filter: &str) -> Result<Tally> {
    let mut tally = run_rust_tests(root, install, plan.config.line, filter)?;
    for test in Suite::new(root, plan, install)?.run(lit, Lit::run, &[PathBuf::new()], &[])? {
        match test.verdict() {
            Verdict::Passed => tally.passed += 1,
            Verdict::Unsupported => tally.skipped.push(skip_of(&test, &plan.config)),
            Verdict::Failed => tally.failed.push(test.path().to_owned()),
        }
    }
    Ok(tally)
}

/// Rust's harness cannot skip a test once it runs. So one that lacks something writes a line
/// `NAME: WHAT` to the file `THROUGHLINE_SKIPS`, and returns.
fn run_rust_tests(root: &Path, install: &Install, line: Line, filter: &str) -> Result<Tally> {
    let skips = tempfile::NamedTempFile::new()?;
    let cargo_test = |words: &[&str]| {
        environment::cargo([&["test", "--workspace"], words].concat())
            .dir(root)
            .env("THROUGHLINE_PREFIX", &install.prefix)
            .env("THROUGHLINE_SKIPS", skips.path())
    };
    let listing = cargo_test(&["--quiet", "--", "--list", filter]).read()?;
    let (left_out, chosen): (Vec<_>, Vec<_>) = (listing.lines())
        .filter_map(|line| line.strip_suffix(": test"))
        .partition(|test| line != Line::Default && FOR_THE_DEFAULT_LINE.contains(test));
    if !chosen.is_empty() {
        // The listing has the ignored tests too, which would count as passed.
        let mut words = vec!["--no-fail-fast", "--", "--include-ignored", filter];
        words.extend(left_out.iter().flat_map(|test| ["--skip", test]));
        cargo_test(&words).run()?;
    }
    let skip = |(test, needs): (&str, &str)| Skip {
        test: test.to_owned(),
        needs: needs.to_owned(),
        is_for_another_profile: false,
    };
    let lines = fs_err::read_to_string(skips.path())?;
    let mut skipped =
        Vec::from_iter(lines.lines().filter_map(|line| line.split_once(": ")).map(skip));
    let passed = chosen.len().saturating_sub(skipped.len());
    skipped.extend(
        left_out
            .into_iter()
            .map(|test| Skip { is_for_another_profile: true, ..skip((test, DEFAULT_LINE)) }),
    );
    Ok(Tally { passed, skipped, ..Tally::default() })
}

pub fn skip_of(test: &Outcome, config: &Config) -> Skip {
    let is_left_out_by_profile = |feature: &&str| match *feature {
        "asserts" => !config.assertions,
        "toolchain" => !config.projects.contains("clang"),
        "wrapper" => config.projects.contains("clang"),
        line if line.starts_with("line-") => true,
        target if CROSS_TARGETS.contains(&target) => !config.targets.contains(target),
        _ => false,
    };
    let missing = test.missing_features();
    Skip {
        test: test.path().to_owned(),
        needs: match missing.is_empty() {
            true => "something that it does not name with REQUIRES".to_owned(),
            false => missing.join(", "),
        },
        is_for_another_profile: !missing.is_empty() && missing.iter().all(is_left_out_by_profile),
    }
}
