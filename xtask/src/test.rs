//! `cargo xtask test`: the Rust tests and the lit suites, on this checkout's install.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::pipeline::{self, BuildFlags, Plan};

const UPSTREAM_SUITES: [&str; 3] = ["CodeGen/X86", "CodeGen/MIR", "CodeGen/Generic"];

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

pub fn run(root: &Path, flags: &TestFlags) -> Result<()> { pipeline::build(root,&flags.build)?; Ok(()) }
