//! `cargo xtask test`: the Rust tests and the lit suites, on this checkout's install.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::carried;
use crate::install::Install;
use crate::lit::Lit;
use crate::pipeline::{self, BuildFlags};

#[derive(clap::Args)]
pub struct TestFlags {
    /// Run only the tests whose name or path contains this
    filter: Option<String>,
    /// Run LLVM's own CodeGen/X86, CodeGen/MIR and CodeGen/Generic suites instead
    #[arg(long)]
    upstream: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(root: &Path, flags: &TestFlags) -> Result<()> {
    ensure!(
        flags.upstream || !carried::is_at(root),
        "an installed tool carries no tests: pass --root with a checkout, or --upstream"
    );
    let (plan, install) = pipeline::build(root, &flags.build)?;
    let filter = flags.filter.as_deref().unwrap_or_default();
    let lit = Lit::new(&plan, &install, &flags.build, filter)?;
    let count = match flags.upstream {
        true => lit.run_upstream()?,
        false => run_rust_tests(root, &install, filter)? + lit.run_own(&root.join("tests"))?,
    };
    ensure!(count > 0, "no test's name contains `{filter}`");
    println!("{count} tests ran, and none failed");
    Ok(())
}

fn run_rust_tests(root: &Path, install: &Install, filter: &str) -> Result<usize> {
    let shell = Shell::new()?;
    shell.change_dir(root);
    shell.set_var("THROUGHLINE_PREFIX", &install.prefix);
    let listing = cmd!(shell, "cargo test --workspace --quiet -- --list {filter}").read()?;
    let count = listing.lines().filter(|line| line.ends_with(": test")).count();
    if count > 0 {
        cmd!(shell, "cargo test --workspace --no-fail-fast -- {filter}").run()?;
    }
    Ok(count)
}
