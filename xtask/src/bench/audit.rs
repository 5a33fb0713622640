//! Compiles a fully tagged module with the verifier and the strict audit, beside stock LLVM.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::Run;
use super::inputs::Input;
use super::mark::{self, Carrier};
use crate::install::Install;

const REPEATS: usize = 8;

pub enum Verdict {
    Clean,
    /// Even without tags, it does not compile, or not to the same text each time.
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
    // With assertions, LLVM's hash seed differs by run, and a few labels are numbered by it.
    let is_repeatable = || -> Result<bool> {
        let texts = (0..REPEATS).map(|_| Ok(compile(&llc, &[], &plain)?.stdout));
        Ok(texts.collect::<Result<HashSet<_>>>()?.len() == 1)
    };
    Ok(match ours.stderr.lines().find(|line| line.starts_with("lost tag")) {
        // Debian's llc has no assertions, so one of upstream's may fire only in ours.
        None if !ours.succeeded && !compile(&llc, &[], &plain)?.succeeded => Verdict::Unusable,
        None if !ours.succeeded => Verdict::Failed(ours.complaint().to_owned()),
        _ if ours.stdout != stock.stdout && is_repeatable()? => Verdict::Changed,
        _ if ours.stdout != stock.stdout => Verdict::Unusable,
        Some(loss) => Verdict::Lost(loss.to_owned()),
        None => Verdict::Clean,
    })
}
