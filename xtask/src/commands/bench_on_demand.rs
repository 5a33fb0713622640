//! `cargo xtask bench` in a tool without the benchmarks, which few users would want to wait for.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::host::environment;
use crate::request::carried;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct BenchFlags {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    _words: Vec<OsString>,
}

/// Has Cargo build the whole tool, and gives it this command line.
pub fn run(_root: &Path, _flags: &BenchFlags) -> Result<()> {
    let checkout = carried::default_root()?;
    ensure!(
        !carried::is_at(&checkout),
        "this tool has no benchmarks: install it again without --no-default-features"
    );
    let mut words = Vec::from(["run", "--package=xtask", "--manifest-path"].map(OsString::from));
    words.extend([checkout.join("Cargo.toml").into(), "--".into()]);
    words.extend(std::env::args_os().skip(1));
    let status = environment::cargo(words).unchecked().run()?.status;
    std::process::exit(status.code().unwrap_or(1))
}
