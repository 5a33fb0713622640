use std::path::Path;

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct EnvFlags {}

pub fn run(_root: &Path, _flags: &EnvFlags) -> Result<()> {
    bail!("this command is not written yet")
}
