//! Runs one of upstream's optimizer tests fully tagged, and judges the IR that comes out.

use std::path::Path;

use anyhow::Result;

use super::Run;
use super::audit::Verdict;
use super::inputs::Input;
use super::mark::{self, Marker};
use crate::install::Install;

pub fn check(input: &Input, install: &Install, marker: &Marker, stock: &Path) -> Result<Verdict> {
    let Ok(plain) = input.normalized(install, false) else { return Ok(Verdict::Unusable) };
    let optimize = |opt: &Path, more: &[&str], module: &str| {
        let flags = input.flags.iter().map(String::as_str).chain(more.iter().copied());
        Run::of(opt, &Vec::from_iter(flags.chain(["-S"])), module.as_bytes())
    };
    // Both sides are read and printed once more, which also drops the remarks of printer passes.
    let code_of = |run: Run| Some(marker.unmark(&run.text().ok()?).ok()?.code);
    let Some(expected) = code_of(optimize(&stock.join("opt"), &[], &plain)?) else {
        return Ok(Verdict::Unusable);
    };

    // Such a module holds its own bitcode, and so its tags.
    if expected.contains("@llvm.embedded.") {
        return Ok(Verdict::Unusable);
    }

    let opt = install.tool("opt");
    let marked = marker.mark_with_claims(2, &plain)?.text;
    let ours = optimize(&opt, &[mark::CARRY_BOTH, "-carry-audit"], &marked)?;
    let untagged = || anyhow::Ok(code_of(optimize(&opt, &[], &plain)?));
    let loss = ours.loss().map(str::to_owned);
    let reports_added_code = ours.stderr.contains("no tag on the accesses and calls that ");
    let result = match ours.text().and_then(|text| marker.unmark(&text)) {
        Ok(result) => result,
        // Our build has assertions, and lacks most targets.
        Err(_) if untagged()?.is_none() => return Ok(Verdict::Unusable),
        Err(complaint) => return Ok(Verdict::Failed(complaint.to_string())),
    };
    if result.code != expected {
        match untagged()? {
            Some(code) if code == result.code => {}
            first if first == untagged()? => return Ok(Verdict::Changed),
            _ => return Ok(Verdict::Unusable),
        }
    }
    Ok(match (loss, result.bare.into_iter().next()) {
        (Some(loss), _) => Verdict::Lost(loss),
        (None, Some(access)) if !reports_added_code => Verdict::Bare(access),
        (None, _) => Verdict::Clean,
    })
}
