//! Compiles a fully tagged module with the verifier and the strict audit, beside stock LLVM.

use std::path::Path;

use anyhow::Result;

use super::Run;
use super::inputs::Input;
use super::mark::{self, Carrier};
use crate::install::Install;

pub enum Verdict {
    Clean,
    /// It cannot be compiled even without tags.
    Unusable,
    Lost(String),
    Changed,
    Failed(String),
}

pub fn check(input: &Input, install: &Install, stock_llc: &Path) -> Result<Verdict> {
    let Ok(plain) = input.normalized(install, false) else { return Ok(Verdict::Unusable) };
    let tagged = mark::mark(&plain, Carrier::Tags).text;
    let compile = |llc: &Path, more: &[&str], module: &str| {
        let flags = input.flags.iter().map(String::as_str).chain(more.iter().copied());
        Run::of(llc, &Vec::from_iter(flags.chain(["-verify-machineinstrs"])), module.as_bytes())
    };
    let stock = compile(stock_llc, &[], &plain)?;
    if !stock.succeeded {
        return Ok(Verdict::Unusable);
    }
    let carry = format!("-carry-metadata={}", mark::KIND);
    let llc = install.tool("llc");
    let ours = compile(&llc, &[&carry, "-carry-audit=strict", "-carry-section=none"], &tagged)?;
    Ok(match ours.stderr.lines().find(|line| line.starts_with("lost tag")) {
        // Debian's llc has no assertions, so one of upstream's may fire only in ours.
        None if !ours.succeeded && !compile(&llc, &[], &plain)?.succeeded => Verdict::Unusable,
        None if !ours.succeeded => Verdict::Failed(ours.complaint().to_owned()),
        _ if ours.stdout != stock.stdout => Verdict::Changed,
        Some(loss) => Verdict::Lost(loss.to_owned()),
        None => Verdict::Clean,
    })
}
