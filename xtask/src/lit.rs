//! Runs LLVM's lit, from the pinned source, on our suites or on upstream's.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tempfile::TempDir;

use crate::fetch::Source;
use crate::host::{self, Host};
use crate::install::Install;
use crate::pipeline::{BuildFlags, Plan};

const UPSTREAM_SUITES: [&str; 3] = ["CodeGen/X86", "CodeGen/MIR", "CodeGen/Generic"];
const UPSTREAM_SITE_CONFIG: &str = include_str!("../recipe/upstream-lit.site.cfg.py");

pub struct Lit<'a> {
    plan: &'a Plan,
    install: &'a Install,
    host: Host,
    source: Source,
    filter: String,
    jobs: usize,
    scratch: TempDir,
}

#[derive(Deserialize)]
struct Report {
    tests: Vec<Outcome>,
}

#[derive(Deserialize)]
struct Outcome {
    name: String,
    code: String,
}

impl Report {
    fn failures(&self) -> Vec<&str> {
        let is_fine = |code: &str| matches!(code, "PASS" | "XFAIL" | "UNSUPPORTED");
        let failed = self.tests.iter().filter(|test| !is_fine(&test.code));
        failed.map(|test| test.name.split_once(" :: ").map_or(&*test.name, |name| name.1)).collect()
    }
}

impl<'a> Lit<'a> {
    pub fn new(
        plan: &'a Plan,
        install: &'a Install,
        flags: &BuildFlags,
        filter: &str,
    ) -> Result<Self> {
        Ok(Self {
            plan,
            install,
            host: Host::find(&plan.pin, &plan.config)?,
            source: plan.source(&flags.fetch)?,
            filter: regex::escape(filter),
            jobs: flags.jobs.map_or_else(host::cores, usize::from),
            scratch: tempfile::tempdir()?,
        })
    }

    /// Returns how many tests ran.
    pub fn run_own(&self, tests: &Path) -> Result<usize> {
        let params = [
            ("prefix", self.install.prefix.as_path()),
            ("compiler", &self.host.compiler),
            ("c-compiler", &self.host.c_compiler),
            ("output", self.scratch.path()),
        ];
        let report = self.run(&[tests.to_owned()], &params)?;
        let failures = report.failures();
        ensure!(failures.is_empty(), "these lit tests failed: {}", failures.join(", "));
        Ok(report.tests.len())
    }

    /// A failure counts only if the same test passes on stock LLVM.
    pub fn run_upstream(&self) -> Result<usize> {
        let stock = host::stock_tools(&self.plan.pin)?;
        let ours = self.install.prefix.join("bin");
        let report = self.run_upstream_with("patched", &[&ours, &stock], &UPSTREAM_SUITES)?;
        let mut failures = report.failures();
        if !failures.is_empty() {
            println!("Running the failed tests on stock LLVM");
            let baseline = self.run_upstream_with("stock", &[&stock, &ours], &failures)?;
            let also_on_stock = baseline.failures();
            println!("{} of {} fail on stock LLVM too", also_on_stock.len(), failures.len());
            failures.retain(|name| !also_on_stock.contains(name));
        }
        ensure!(failures.is_empty(), "only the patched tools fail: {}", failures.join(", "));
        Ok(report.tests.len())
    }

    /// Each tool comes from the first of `tool_folders` that has it.
    fn run_upstream_with(
        &self,
        name: &str,
        tool_folders: &[&Path],
        tests: &[&str],
    ) -> Result<Report> {
        let output = self.scratch.path().join(name);
        for folder in ["bin", "test"] {
            fs_err::create_dir_all(output.join(folder))?;
        }
        for folder in tool_folders {
            for tool in fs_err::read_dir(folder)? {
                let tool = tool?;
                let link = output.join("bin").join(tool.file_name());
                if !link.is_symlink() {
                    fs_err::os::unix::fs::symlink(tool.path(), link)?;
                }
            }
        }
        fs_err::write(output.join("test/lit.site.cfg.py"), UPSTREAM_SITE_CONFIG)?;
        let tests: Vec<PathBuf> = tests.iter().map(|test| output.join("test").join(test)).collect();
        self.run(&tests, &[("source", &self.source.root.join("llvm")), ("output", &output)])
    }

    fn run(&self, tests: &[PathBuf], params: &[(&str, &Path)]) -> Result<Report> {
        let report = tempfile::NamedTempFile::new()?;
        let mut lit = std::process::Command::new("python3");
        lit.env("PYTHONDONTWRITEBYTECODE", "1")
            .arg(self.source.root.join("llvm/utils/lit/lit.py"))
            .args(["--succinct", "--verbose", "--allow-empty-runs", "--skip-test-time-recording"])
            .args([format!("--filter={}", self.filter), format!("--workers={}", self.jobs)])
            .args(params.iter().map(|(name, path)| format!("--param={name}={}", path.display())))
            .arg("--output")
            .arg(report.path())
            .args(tests);
        let status = lit.status().context("cannot start python3")?;
        let json = fs_err::read(report.path())?;
        if json.is_empty() {
            // lit writes no report when the filter leaves no test.
            ensure!(status.success(), "lit could not run the tests");
            return Ok(Report { tests: Vec::new() });
        }
        Ok(serde_json::from_slice(&json)?)
    }
}
