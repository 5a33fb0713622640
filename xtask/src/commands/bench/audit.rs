//! Compiles a fully tagged module with the verifier and the strict audit, beside stock LLVM.

use std::path::Path;

use anyhow::Result;

use super::Run;
use super::inputs::Input;
use super::mark::{self, Carrier, Marker};
use super::repeats::is_steady;
use crate::install::Install;

pub enum Verdict {
    Clean,
    /// Even without tags, it does not compile, or not to the same text each time.
    Unusable,
    Lost(String),
    /// An access or a call has no tag, and the audit has no complaint.
    Bare(String),
    Changed,
    /// Tags change nothing, but the code is not the stock tool's.
    UnlikeStock,
    Failed(String),
}

pub fn check(
    input: &Input,
    opt: &[String],
    install: &Install,
    marker: &Marker,
    stock: &Path,
) -> Result<Verdict> {
    let Ok(plain) = input.normalized(install, false) else { return Ok(Verdict::Unusable) };
    let tagged = marker.mark(&plain, Carrier::Tags)?.text;
    let compile = |tools: &Path, carry: &[String], module: &str| {
        let optimized = super::optimize(&tools.join("opt"), opt, carry, module.to_owned())?;
        if !optimized.succeeded {
            return Ok(optimized);
        }
        let flags = [&input.flags, carry, &["-verify-machineinstrs".to_owned()]].concat();
        let compiled = Run::of(&tools.join("llc"), &flags, &optimized.stdout)?;
        let stderr = if compiled.succeeded { optimized.stderr } else { String::new() };
        anyhow::Ok(Run { stderr: stderr + &compiled.stderr, ..compiled })
    };
    let stock = compile(stock, &[], &plain)?;
    if !stock.succeeded {
        return Ok(Verdict::Unusable);
    }
    let carry = format!("-carry-metadata={}", mark::KIND);
    let tools = install.tool("");
    let flags = [&carry, "-carry-audit", "-carry-section=none"].map(str::to_owned);
    let ours = compile(&tools, &flags, &tagged)?;
    let untagged = || compile(&tools, &[], &plain);
    if ours.succeeded && ours.stdout == stock.stdout {
        return Ok(ours.loss().map_or(Verdict::Clean, |loss| Verdict::Lost(loss.to_owned())));
    }
    let first = untagged()?;
    Ok(match ours.succeeded {
        // Debian's llc has no assertions, so one of upstream's may fire only in ours.
        false if !first.succeeded => Verdict::Unusable,
        false => Verdict::Failed(ours.complaint().to_owned()),
        true if !is_steady(&first.stdout, || Ok(untagged()?.stdout))? => Verdict::Unusable,
        true if ours.stdout != first.stdout => Verdict::Changed,
        true => Verdict::UnlikeStock,
    })
}
