//! `cargo xtask test`: our tests or upstream's, on this checkout's install.

pub mod lit;
mod mirror;
pub mod own;
pub mod tally;
mod toolbox;
pub mod upstream;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::commands::test::lit::Lit;
use crate::pipeline::{self, BuildFlags};
use crate::request::carried;

#[derive(clap::Args)]
pub struct TestFlags {
    /// Run only the tests whose name or path contains this
    filter: Option<String>,
    /// Run LLVM's own suites instead; a failure counts unless the test also fails unpatched
    #[arg(long)]
    upstream: bool,
    #[command(flatten)]
    selection: upstream::Selection,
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
    let lit = Lit::new(&plan, &flags.build, filter)?;
    let tally = match flags.upstream {
        true => upstream::run(root, &plan, &install, &flags.build, &lit, &flags.selection)?,
        false => own::run(root, &plan, &install, &lit, filter)?,
    };
    ensure!(!tally.is_empty(), "no test's name contains `{filter}`");
    print!("{tally}");
    tally.judge(is_ci())
}

fn is_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !matches!(value.as_str(), "" | "0" | "false"))
}
