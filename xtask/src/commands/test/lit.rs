//! Runs LLVM's lit, from the pinned source, and reads its report.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::fetch::Source;
use crate::host;
use crate::pipeline::{BuildFlags, Plan};

pub type Runner = fn(&Lit, &[PathBuf], &[(&str, &Path)]) -> Result<Vec<Outcome>>;

pub struct Lit {
    pub source: Source,
    filter: String,
    pub jobs: usize,
}

#[derive(Deserialize)]
struct Report {
    tests: Vec<Outcome>,
}

#[derive(Deserialize)]
pub struct Outcome {
    name: String,
    code: String,
    output: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// Or it failed, as it is marked to.
    Passed,
    Unsupported,
    Failed,
}

impl Outcome {
    /// Below the root of its suite.
    pub fn path(&self) -> &str {
        self.name.split_once(" :: ").map_or(&self.name, |(_suite, path)| path)
    }

    pub fn verdict(&self) -> Verdict {
        match self.code.as_str() {
            "PASS" | "FLAKYPASS" | "XFAIL" => Verdict::Passed,
            "UNSUPPORTED" => Verdict::Unsupported,
            _ => Verdict::Failed,
        }
    }

    /// What an unsupported test `REQUIRES` in vain.
    pub fn missing_features(&self) -> Vec<&str> {
        let list = self.output.strip_prefix("Test requires the following unavailable features: ");
        list.map_or_else(Vec::new, |list| list.split(", ").collect())
    }
}

impl Lit {
    pub fn new(plan: &Plan, flags: &BuildFlags, filter: &str) -> Result<Self> {
        Ok(Self {
            source: plan.source(&flags.fetch)?,
            filter: regex::escape(filter),
            jobs: flags.jobs.map_or_else(host::cores, usize::from),
        })
    }

    /// Shows the output of each failure.
    pub fn run(&self, tests: &[PathBuf], params: &[(&str, &Path)]) -> Result<Vec<Outcome>> {
        self.run_with(&["--verbose"], Stdio::inherit(), tests, params)
    }

    pub fn run_briefly(&self, tests: &[PathBuf], params: &[(&str, &Path)]) -> Result<Vec<Outcome>> {
        self.run_with(&[], Stdio::inherit(), tests, params)
    }

    pub fn run_silently(
        &self,
        tests: &[PathBuf],
        params: &[(&str, &Path)],
    ) -> Result<Vec<Outcome>> {
        self.run_with(&[], Stdio::null(), tests, params)
    }

    fn run_with(
        &self,
        flags: &[&str],
        output: Stdio,
        tests: &[PathBuf],
        params: &[(&str, &Path)],
    ) -> Result<Vec<Outcome>> {
        let report = tempfile::NamedTempFile::new()?;
        let mut lit = std::process::Command::new("python3");
        lit.env("PYTHONDONTWRITEBYTECODE", "1")
            .arg(self.source.root.join("llvm/utils/lit/lit.py"))
            .args(["--succinct", "--allow-empty-runs", "--skip-test-time-recording"])
            .args(flags)
            .args([format!("--filter={}", self.filter), format!("--workers={}", self.jobs)])
            .args(params.iter().map(|(name, path)| format!("--param={name}={}", path.display())))
            .stdout(output)
            .arg("--output")
            .arg(report.path())
            .args(tests);
        let status = lit.status().context("cannot start python3")?;
        let json = fs_err::read(report.path())?;
        // lit writes no report when the filter leaves no test.
        let outcomes = match json.is_empty() {
            true => Vec::new(),
            false => serde_json::from_slice::<Report>(&json)?.tests,
        };
        let has_failure = outcomes.iter().any(|test| test.verdict() == Verdict::Failed);
        ensure!(status.success() || has_failure, "lit could not run the tests");
        Ok(outcomes)
    }
}
