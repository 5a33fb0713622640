//! Ends a build by showing that the installed compiler carries a tag.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::install::Install;

const EXAMPLE: &str = include_str!("../../carried/bump.ll");

pub fn show(install: &Install) -> Result<()> {
    let (shell, llc) = (Shell::new()?, install.tool("llc"));
    let mir = cmd!(shell, "{llc} -mtriple=x86_64 -stop-after=finalize-isel")
        .stdin(EXAMPLE)
        .read()
        .context("the installed llc cannot compile the example")?;
    let body = mir.lines().skip_while(|line| !line.starts_with("body:")).skip(1);
    let nodes = mir.lines().filter(|line| line.starts_with("  !"));
    let shown: Vec<&str> = body.take_while(|line| *line != "...").chain(nodes).collect();
    let shown = shown.join("\n");
    ensure!(shown.contains("tags("), "the installed llc lost the example's tags:\n{mir}");
    println!("\n{EXAMPLE}\nbecomes this MIR:\n\n{shown}");
    Ok(())
}
