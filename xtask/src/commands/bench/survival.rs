//! `cargo xtask bench survival`: how many marks reach final MIR, and whether the audit agrees.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::audit::{self, Verdict};
use super::demands::Demands;
use super::inputs::{self, Input};
use super::mark::{self, Carrier, Marker};
use super::score::{self, Ratio, Score};
use super::{Run, in_parallel, transforms};
use crate::host;
use crate::install::Install;
use crate::pipeline::{BuildFlags, Plan};

const CARRIERS: [(Carrier, &str); 3] = [
    (Carrier::Tags, "tags"),
    (Carrier::PcSections, "!pcsections"),
    (Carrier::DebugLines, "debug lines"),
];

#[derive(clap::Args)]
pub struct SurvivalFlags {
    /// IR files, or folders of them
    #[arg(value_name = "FILE", required_unless_present = "suite")]
    paths: Vec<PathBuf>,
    /// Audit the inputs of LLVM's CodeGen tests for X86 or this target, each with its own flags
    #[arg(long, group = "suite", conflicts_with = "paths", value_name = "TARGET")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "X86")]
    upstream: Option<String>,
    /// Audit opt on the inputs of LLVM's Transforms tests, with claims on half of the accesses
    #[arg(long, group = "suite", conflicts_with_all = ["paths", "opt"])]
    transforms: bool,
    /// Of LLVM's tests, take only every Nth
    #[arg(long, value_name = "N", default_value = "1", requires = "suite")]
    every: NonZeroUsize,
    /// In place of the scores: run the verifier and the strict audit, and compare with stock llc
    #[arg(long)]
    audit: bool,
    /// Run opt with this flag between marking and llc, as in `--opt=-O2`
    #[arg(long, value_name = "OPT-FLAG", allow_hyphen_values = true)]
    opt: Vec<String>,
    #[command(flatten)]
    demands: Demands,
    /// Flags for llc
    #[arg(last = true, value_name = "LLC-FLAG")]
    llc_flags: Vec<String>,
}

/// Where the distribution has no tools of this release, an `--unpatched` install stands in.
fn stock_tools(root: &Path, plan: &Plan, build: &BuildFlags) -> Result<PathBuf> {
    host::stock_tools(&plan.pin).or_else(|lacking| {
        let mut flags = build.config.clone();
        flags.unpatched = true;
        let unpatched = Plan::new(root, &flags)?.current_install();
        Ok(unpatched.with_context(|| format!("{lacking}, or else"))?.tool(""))
    })
}

pub fn run(
    root: &Path,
    plan: &Plan,
    install: &Install,
    flags: &SurvivalFlags,
    build: &BuildFlags,
) -> Result<()> {
    let is_audit = flags.audit || flags.upstream.is_some() || flags.transforms;
    flags.demands.check_they_apply(is_audit)?;
    let inputs = if let Some(target) = &flags.upstream {
        ensure!(
            plan.config.targets.contains(target),
            "this build lacks {target}: pass --target {target}"
        );
        inputs::upstream(&plan.source(&build.fetch)?.root, target, &flags.llc_flags)?
    } else if flags.transforms {
        inputs::transforms(&plan.source(&build.fetch)?.root, &flags.llc_flags)?
    } else {
        inputs::given(&flags.paths, &flags.llc_flags)?
    };
    let inputs = Vec::from_iter(inputs.into_iter().step_by(flags.every.get()));
    ensure!(!inputs.is_empty(), "there is no .ll or .bc file to measure");
    let jobs = super::jobs(build);
    let (opt, marker) = (&flags.opt, &Marker::build(plan, install)?);
    let judge = |verdicts| {
        flags.demands.judge_audit(print_verdicts(&inputs, verdicts, flags.upstream.is_some())?)
    };
    if flags.transforms {
        return judge(in_parallel(&inputs, jobs, |it| transforms::check(it, install, marker)));
    }
    let stock = stock_tools(root, plan, build)?;
    if is_audit {
        let check = |input: &Input| audit::check(input, opt, install, marker, &stock);
        return judge(in_parallel(&inputs, jobs, check));
    }

    println!("{:12} {:>10} {:>8} {:>10} {:>6}", "", "explained", "kept", "misplaced", "marks");
    let mut of_tags = Score::default();
    for (carrier, name) in CARRIERS {
        let mut total = Score::default();
        for (input, score) in inputs.iter().zip(in_parallel(&inputs, jobs, |input| {
            measure(input, opt, install, marker, &stock, carrier)
        })) {
            let score =
                score.with_context(|| format!("cannot measure {name} on {}", input.path.display()));
            match score {
                Ok(score) => total.add(&score),
                Err(error) if carrier == Carrier::Tags => return Err(error),
                Err(error) => eprintln!("warning: left out: {error:#}"),
            }
        }
        if total.kept.whole == 0 && carrier != Carrier::Tags {
            println!("{name:12} could be measured on no file");
            continue;
        }
        let [explained, kept, misplaced] =
            [total.explained, total.kept, total.misplaced].map(|ratio| 100.0 * ratio.value());
        let marks = total.density.value();
        println!("{name:12} {explained:9.2}% {kept:7.2}% {misplaced:9.2}% {marks:6.2}");
        if carrier == Carrier::Tags {
            of_tags = total;
        }
    }
    flags.demands.judge_scores(&of_tags)
}

fn measure(
    input: &Input,
    opt: &[String],
    install: &Install,
    marker: &Marker,
    stock: &Path,
    carrier: Carrier,
) -> Result<Score> {
    let marked =
        marker.mark(&input.normalized(install, carrier == Carrier::DebugLines)?, carrier)?;
    let mut flags = input.flags.clone();
    if !flags.iter().any(|flag| flag.contains("-stop-")) {
        // Each is the last pass that every target runs before the AsmPrinter, here and upstream.
        let last = if carrier == Carrier::Tags { "check-if-convert" } else { "stack-frame-layout" };
        flags.push(format!("-stop-after={last}"));
    }
    let carry = (carrier == Carrier::Tags).then(|| format!("-carry-metadata={}", mark::KIND));
    // llc's assertions fire on `!pcsections` in places where a release build only loses it.
    let tool = |name| if carrier == Carrier::Tags { install.tool(name) } else { stock.join(name) };
    let module = super::optimize(&tool("opt"), opt, carry.as_slice(), marked.text)?.text()?;
    flags.extend(carry);
    let mir = Run::of(&tool("llc"), &flags, module.as_bytes())?.text()?;
    Ok(score::score(&marked.origins, &mir, carrier, !opt.is_empty()))
}

/// Returns the share of the usable files that pass.
///
/// A distribution's tools have patches of their own. So if upstream's checks pin the inputs'
/// untagged code, as the `codegen` suite does, a file on which only that differs is left out.
fn print_verdicts(
    inputs: &[Input],
    verdicts: Vec<Result<Verdict>>,
    have_own_checks: bool,
) -> Result<Ratio> {
    let [mut clean, mut unusable, mut unlike, mut lost, mut bare, mut changed, mut failed] = [0; 7];
    for (input, verdict) in inputs.iter().zip(verdicts) {
        let (count, remark) = match verdict? {
            Verdict::Clean => (&mut clean, None),
            Verdict::Unusable => (&mut unusable, None),
            Verdict::Lost(loss) => (&mut lost, Some(loss)),
            Verdict::Bare(access) => (&mut bare, Some(format!("no tag and no report: {access}"))),
            Verdict::Changed => (&mut changed, Some("tags change the code".to_owned())),
            Verdict::UnlikeStock => (
                if have_own_checks { &mut unlike } else { &mut changed },
                Some("the code differs from stock llc's, with no tags too".to_owned()),
            ),
            Verdict::Failed(complaint) => (&mut failed, Some(complaint)),
        };
        *count += 1;
        if let Some(remark) = remark {
            println!("{} {}: {remark}", input.path.display(), input.flags.join(" "));
        }
    }
    let usable = inputs.len() - unusable - unlike;
    ensure!(usable > 0, "LLVM cannot compile any of these files, even without tags");
    let share = 100.0 * clean as f64 / usable as f64;
    println!("{clean} of {usable} files pass the strict audit ({share:.2}%), {lost} lose a tag");
    println!(
        "{changed} change their code, {failed} fail, {unusable} more fail or vary without tags"
    );
    if bare > 0 {
        println!("{bare} leave an access or a call with no tag, and the audit is silent");
    }
    if unlike > 0 {
        println!("{unlike} more are left out, since stock llc compiles them otherwise");
    }
    ensure!(changed + failed == 0, "tags changed or broke a compile");
    ensure!(bare == 0, "the audit missed an access with no tag");
    Ok(Ratio { part: clean, whole: usable })
}
