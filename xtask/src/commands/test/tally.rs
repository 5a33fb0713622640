//! What became of each test, and whether the run as a whole succeeds.

use std::fmt;

use anyhow::{Result, ensure};

pub const DEFAULT_LINE: &str = "the default line";

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: Vec<String>,
    pub skipped: Vec<Skip>,
    /// Upstream's tests that are for another target or configuration.
    pub unsupported: usize,
    /// Upstream's tests that fail with the patches and without.
    pub broken_upstream: Vec<String>,
}

pub struct Skip {
    pub test: String,
    pub needs: String,
    /// It lacks only what this profile and line do not build, and nothing of the machine's.
    pub is_for_another_profile: bool,
}

impl Tally {
    pub fn is_empty(&self) -> bool {
        let listed = self.failed.len() + self.skipped.len() + self.broken_upstream.len();
        self.passed + self.unsupported + listed == 0
    }

    pub fn judge(&self, is_ci: bool) -> Result<()> {
        ensure!(self.failed.is_empty(), "these tests failed: {}", self.failed.join(", "));
        ensure!(
            self.passed > 0 || self.broken_upstream.is_empty(),
            "no test passes, with the patches or without, so this run shows nothing"
        );
        ensure!(
            !is_ci || self.skipped.iter().all(|skip| skip.is_for_another_profile),
            "CI is set, so no test may be skipped for what the machine lacks: run ci/install-tools"
        );
        Ok(())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        for Skip { test, needs, is_for_another_profile } in &self.skipped {
            let is_remarked = *is_for_another_profile && !needs.contains("line");
            let remark = if is_remarked { ", which another profile has" } else { "" };
            writeln!(to, "skipped: {test} needs {needs}{remark}")?;
        }
        for test in &self.broken_upstream {
            writeln!(to, "fails unpatched too: {test}")?;
        }
        let (failed, skipped) = (self.failed.len(), self.skipped.len());
        write!(to, "{} passed, {failed} failed, {skipped} skipped", self.passed)?;
        let others =
            [(self.unsupported, "unsupported"), (self.broken_upstream.len(), "fail unpatched too")];
        for (count, what) in others.into_iter().filter(|(count, _)| *count > 0) {
            write!(to, ", {count} {what}")?;
        }
        writeln!(to)
    }
}
