//! `cargo xtask bench claims`: judges the claims in final MIR by the marks beside them.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::inputs::{self, Input};
use super::mark::{self, Marker, Origin};
use super::score::{self, Ratio};
use super::{Run, in_parallel};
use crate::install::Install;

#[derive(clap::Args)]
pub struct ClaimFlags {
    /// Unoptimized IR files, or folders of them
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The level for opt
    #[arg(long, value_name = "OPT-FLAG", default_value = "-O2", allow_hyphen_values = true)]
    opt: String,
    /// Fail if fewer accesses than this have a claim when all had one
    #[arg(long, value_name = "PERCENT", default_value = "0")]
    min_claimed: f64,
}

#[derive(Debug, Default, PartialEq)]
struct Count {
    /// Machine accesses and calls with a claim, of those with the mark of one.
    claimed: Ratio,
    false_claims: Vec<String>,
}

const CALLS: [&str; 8] =
    ["CALL", "TAILJMP", "BL", "tBL", "tTAILJMP", "TCRETURN", "PseudoCALL", "PseudoTAIL"];

fn is_access(instruction: &str) -> bool {
    let is_call = |word: &str| {
        CALLS.iter().any(|stem| word.starts_with(stem)) && !matches!(word, "BLT" | "BLTU")
    };
    instruction.contains(" :: (") || instruction.split(' ').any(is_call)
}

/// A claim is true if its instruction has marks of accesses, and each of those had the claim.
fn count(origins: &[Origin], mir: &str) -> Count {
    let (marks, claim) = (score::marks_in(mir, origins), format!("\"{}\" !", mark::CLAIM));
    let mut count = Count::default();
    for line in mir.lines().filter(|line| is_access(line)) {
        let Some((_, rest)) = line.split_once(" tags(") else { continue };
        let tags = rest.split(')').next().unwrap_or_default();
        let sources = tags.split([' ', ',']).filter_map(|word| Some(&origins[*marks.get(word)?]));
        let accesses = Vec::from_iter(sources.filter(|origin| origin.is_access));
        let has_claim = tags.contains(&claim);
        if has_claim || !accesses.is_empty() {
            count.claimed.count(has_claim);
        }
        if has_claim && (accesses.is_empty() || accesses.iter().any(|origin| !origin.is_claimed)) {
            count.false_claims.push(line.trim().to_owned());
        }
    }
    count
}

fn measure(input: &Input, level: &str, install: &Install, marker: &Marker) -> Result<[Count; 2]> {
    let plain = input.normalized(install, false)?;
    let with_gap = |gap| {
        let marked = marker.mark_with_claims(gap, &plain)?;
        let optimized =
            Run::of(&install.tool("opt"), &[level, mark::CARRY_BOTH], marked.text.as_bytes())?;
        ensure!(optimized.succeeded, "{}", optimized.complaint());
        let flags = ["-O2", "-stop-after=check-if-convert"];
        let mir = Run::of(&install.tool("llc"), &flags, &optimized.stdout)?.text()?;
        Ok(count(&marked.origins, &mir))
    };
    Ok([with_gap(2)?, with_gap(0)?])
}

pub fn run(install: &Install, marker: &Marker, flags: &ClaimFlags, jobs: usize) -> Result<()> {
    let inputs = inputs::given(&flags.paths, &[])?;
    let counts = in_parallel(&inputs, jobs, |input| measure(input, &flags.opt, install, marker));
    let (mut claims, mut wrong, mut kept) = (0, 0, Ratio::default());
    for (input, counts) in inputs.iter().zip(counts) {
        let path = input.path.display();
        let [half, all] = counts.with_context(|| format!("cannot measure {path}"))?;
        for line in half.false_claims.iter().chain(&all.false_claims) {
            println!("{path}: a false claim on {line}");
            wrong += 1;
        }
        claims += half.claimed.part;
        kept = Ratio { part: kept.part + all.claimed.part, whole: kept.whole + all.claimed.whole };
    }
    let percent = 100.0 * kept.value();
    println!("with a claim on every other access and call, {claims} machine ones have it");
    println!("with a claim on each, {} of {} have it ({percent:.2}%)", kept.part, kept.whole);
    println!("{wrong} claims are false");
    ensure!(wrong == 0, "some claims are false");
    ensure!(percent >= flags.min_claimed, "under {}% have their claim", flags.min_claimed);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::mark::Class;
    use super::*;

    #[test]
    fn a_claim_needs_an_access_and_all_its_accesses_to_have_had_it() {
        let origins =
            [(true, true), (true, false), (false, false)].map(|(is_access, is_claimed)| Origin {
                function: "f".into(),
                class: Class::Load,
                is_access,
                is_claimed,
                subject: None,
            });
        let mir = r#"  !0 = !{!"mark1"}
  !1 = !{!"mark2"}
  !2 = !{!"mark3"}
    RIGHT tags("survival" !0, "survival" !2, "claim" !9) :: (load (s32))
    MIXED tags("survival" !0, "survival" !1, "claim" !9) :: (load (s32))
    CALL64r tags("survival" !2, "claim" !9)
    PLAIN tags("survival" !1) :: (load (s32))
    LEA64r tags("survival" !2, "claim" !9)
"#;
        let count = count(&origins, mir);
        assert_eq!(count.claimed, Ratio { part: 3, whole: 4 });
        let opcodes = count.false_claims.iter().map(|line| line.split(' ').next().unwrap());
        assert_eq!(Vec::from_iter(opcodes), ["MIXED", "CALL64r"]);
    }
}
