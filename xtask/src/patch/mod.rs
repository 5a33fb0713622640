use std::path::Path;

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct PatchFlags {}

pub fn run(_root: &Path, _flags: &PatchFlags) -> Result<()> {
    bail!("this command is not written yet")
}
