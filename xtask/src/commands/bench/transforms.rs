//! Runs one of upstream's optimizer tests fully tagged, and judges the IR that comes out.

use anyhow::Result;

use super::Run;
use super::audit::Verdict;
use super::inputs::Input;
use super::mark::{self, Marker};
use super::repeats::is_steady;
use crate::install::Install;

pub fn check(input: &Input, install: &Install, marker: &Marker) -> Result<Verdict> {
    let Ok(plain) = input.normalized(install, false) else { return Ok(Verdict::Unusable) };
    let optimize = |more: &[&str], module: &str| {
        let flags = input.flags.iter().map(String::as_str).chain(more.iter().copied());
        Run::of(&install.tool("opt"), &Vec::from_iter(flags.chain(["-S"])), module.as_bytes())
    };
    // Both sides are read and printed once more, which also drops the remarks of printer passes.
    let code_of = |run: Run| Some(marker.unmark(&run.text().ok()?).ok()?.code);
    let untagged = || anyhow::Ok(code_of(optimize(&[], &plain)?));
    let Some(expected) = untagged()? else { return Ok(Verdict::Unusable) };

    // Such a module holds its own bitcode, and so its tags.
    if expected.contains("@llvm.embedded.") {
        return Ok(Verdict::Unusable);
    }

    let marked = marker.mark_with_claims(2, &plain)?.text;
    let ours = optimize(&[mark::CARRY_BOTH, "-carry-audit"], &marked)?;
    let loss = ours.loss().map(str::to_owned);
    let reports_added_code = ours.stderr.contains("no tag on the accesses and calls that ");
    let result = match ours.text().and_then(|text| marker.unmark(&text)) {
        Ok(result) => result,
        Err(complaint) => return Ok(Verdict::Failed(complaint.to_string())),
    };
    if result.code != expected {
        let tags_are_to_blame = is_steady(&Some(expected), untagged)?;
        return Ok(if tags_are_to_blame { Verdict::Changed } else { Verdict::Unusable });
    }
    Ok(match (loss, result.bare.into_iter().next()) {
        (Some(loss), _) => Verdict::Lost(loss),
        (None, Some(access)) if !reports_added_code => Verdict::Bare(access),
        (None, _) => Verdict::Clean,
    })
}
