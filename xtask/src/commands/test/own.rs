//! The project's own tests: those of its crates, then the lit suites in `tests/`.

use std::path::Path;

use anyhow::Result;

use super::tally::{Skip, Tally};
use crate::commands::test::lit::{Lit, Outcome, Verdict};
use crate::host::{Host, environment};
use crate::install::Install;
use crate::pipeline::Plan;
use crate::request::config::Config;

pub fn run(root: &Path, plan: &Plan, install: &Install, lit: &Lit, filter: &str) -> Result<Tally> {
    let mut tally = run_rust_tests(root, install, filter)?;
    let (host, scratch) = (Host::find(&plan.pin, &plan.config)?, tempfile::tempdir()?);
    let params = [
        ("prefix", install.prefix.as_path()),
        ("compiler", &host.compiler),
        ("c-compiler", &host.c_compiler),
        ("output", scratch.path()),
    ];
    for test in lit.run(&[root.join("tests")], &params)? {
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
fn run_rust_tests(root: &Path, install: &Install, filter: &str) -> Result<Tally> {
    let skips = tempfile::NamedTempFile::new()?;
    let cargo_test = |words: &[&str]| {
        environment::cargo([&["test", "--workspace"], words].concat())
            .dir(root)
            .env("THROUGHLINE_PREFIX", &install.prefix)
            .env("THROUGHLINE_SKIPS", skips.path())
    };
    let listing = cargo_test(&["--quiet", "--", "--list", filter]).read()?;
    let count = listing.lines().filter(|line| line.ends_with(": test")).count();
    if count > 0 {
        // The listing has the ignored tests too, which would count as passed.
        cargo_test(&["--no-fail-fast", "--", "--include-ignored", filter]).run()?;
    }
    let skip = |(test, needs): (&str, &str)| Skip {
        test: test.to_owned(),
        needs: needs.to_owned(),
        is_for_another_profile: false,
    };
    let lines = fs_err::read_to_string(skips.path())?;
    let skipped = Vec::from_iter(lines.lines().filter_map(|line| line.split_once(": ")).map(skip));
    Ok(Tally { passed: count.saturating_sub(skipped.len()), skipped, ..Tally::default() })
}

fn skip_of(test: &Outcome, config: &Config) -> Skip {
    let is_left_out_by_profile = |feature: &&str| match *feature {
        "asserts" => !config.assertions,
        "toolchain" => !config.projects.contains("clang"),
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
