//! Cold builds beside upstream's documented recipe: in full, or on a sample of the libraries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::corpus::Corpus;
use super::table::{Reading, Row, Unit};
use super::usage::{self, Usage, seconds, xtask};
use crate::fetch::Source;
use crate::host::{self, Host, environment};
use crate::install::Install;
use crate::pipeline::{BuildFlags, Plan};
use crate::request::recipe::TOOLS;
use crate::support::report::Log;
use crate::support::text;

/// A name, and how many times faster than the baseline it is to build.
type Profile = (&'static str, f64);

static PROFILES: [Profile; 2] = [("dev", 3.0), ("release", 1.5)];

/// Some are patched and some are not; `dev` optimizes some and not others.
const SAMPLE: [&str; 4] =
    ["LLVMAsmPrinter", "LLVMBitWriter", "LLVMDebugInfoDWARF", "LLVMObjCARCOpts"];

pub struct ColdBuilds<'a> {
    pub root: &'a Path,
    pub flags: &'a BuildFlags,
    pub plan: &'a Plan,
    pub source: &'a Source,
    pub scratch: &'a Path,
    pub profiles: &'a [Profile],
}

/// All that have a goal, or the one that is `asked` for.
pub fn profiles(asked: Option<&str>) -> Result<&'static [Profile]> {
    let Some(asked) = asked else { return Ok(&PROFILES) };
    let found = PROFILES.iter().find(|(name, _)| *name == asked).map(std::slice::from_ref);
    found.with_context(|| format!("cold builds are timed for dev and release, not for {asked}"))
}

impl ColdBuilds<'_> {
    fn baseline_folder(&self) -> PathBuf {
        self.scratch.join("baseline")
    }

    fn configure_baseline(&self, host: &Host, more: Option<String>) -> duct::Expression {
        let recipe = "-GNinja -DCMAKE_BUILD_TYPE=Release -DLLVM_ENABLE_ASSERTIONS=ON \
                      -DLLVM_TARGETS_TO_BUILD=X86 -DLLVM_ENABLE_PROJECTS=lld \
                      -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++";
        let folders = [("-S", self.source.root.join("llvm")), ("-B", self.baseline_folder())];
        let folders = folders.map(|(flag, folder)| format!("{flag}{}", folder.display()));
        let words = recipe.split_whitespace().map(str::to_owned).chain(folders).chain(more);
        environment::without_stray_variables(duct::cmd(&host.cmake, words))
    }

    fn jobs_flag(&self) -> String {
        let fitted = || host::jobs_for(host::cores(), host::memory());
        format!("-j{}", self.flags.jobs.map_or_else(fitted, usize::from))
    }

    fn ninja<'a>(
        &self,
        host: &Host,
        folder: &Path,
        targets: impl Iterator<Item = &'a str>,
    ) -> duct::Expression {
        let words = [self.jobs_flag()].into_iter().chain(targets.map(str::to_owned));
        environment::without_stray_variables(duct::cmd(&host.ninja, words).dir(folder))
    }

    /// Ours include the download and the install. The baseline has its source, and builds only the tools.
    pub fn in_full(&self) -> Result<Vec<Row>> {
        let host = Host::find(&self.plan.pin, &self.plan.config)?;
        let sources = self.scratch.join("corpus");
        let corpus = Corpus::fetch(&self.plan.pin, self.flags.fetch.offline, &sources)?;
        // What can fail soon does so before the hours of building.
        let baseline_cmake = seconds("upstream's CMake", self.configure_baseline(&host, None))?;

        let mut ours = Vec::new();
        for &(profile, _) in self.profiles {
            let run = |words: &[&str]| {
                xtask(self.root, self.plan, &[words, &["--profile", profile]].concat())
                    .env("THROUGHLINE_CACHE", self.scratch.join(profile))
            };
            let build = seconds(
                &format!("a cold {profile} build"),
                run(&["build-llvm", &self.jobs_flag()]),
            )?;
            ours.push((build, Install { prefix: run(&["prefix"]).read()?.into() }));
        }
        let input = self.scratch.join("corpus.ll");
        let (_, any_install) = ours.first().context("no profile to time")?;
        fs_err::write(&input, corpus.linked(any_install, &[])?)?;
        let llc_seconds = |folder: &Path| {
            anyhow::Ok(
                Usage::least(|| Ok(usage::llc(&folder.join("bin/llc"), "-O2", &input)))?.seconds,
            )
        };
        let tools = self.ninja(&host, &self.baseline_folder(), TOOLS.split(';').chain(["lld"]));
        let baseline = baseline_cmake + seconds("upstream's build", tools)?;
        let baseline_llc = llc_seconds(&self.baseline_folder())?;

        let mut rows = Vec::new();
        for (&(profile, goal), (build, install)) in self.profiles.iter().zip(ours) {
            let row = |case: &str, reading, baseline, measured| {
                Row::beside(
                    format!("{profile}, {case}"),
                    Unit::Seconds,
                    reading,
                    baseline,
                    measured,
                )
            };
            rows.push(row("cold", Reading::TimesFaster, baseline, build).with_goal(goal));
            let llc = row(
                "llc -O2 on the corpus",
                Reading::TimesBaseline,
                baseline_llc,
                llc_seconds(&install.prefix)?,
            );
            rows.push(if profile == "release" { llc.with_goal(1.0) } else { llc });
        }
        Ok(rows)
    }

    pub fn on_a_sample(&self) -> Result<Vec<Row>> {
        let host = Host::find(&self.plan.pin, &self.plan.config)?;
        // The generated headers are not timed, and building TableGen for them would take minutes.
        let tablegen = host.tablegen.as_ref().map(|it| format!("-DLLVM_TABLEGEN={}", it.display()));
        seconds("upstream's CMake", self.configure_baseline(&host, tablegen))?;
        let baseline = self.sample_seconds(&host, &self.baseline_folder(), "upstream's recipe")?;
        let row = |&(profile, goal): &Profile| {
            let mut flags = self.flags.config.clone();
            flags.profile = Some(profile.to_owned());
            let (plan, work) = (Plan::new(self.root, &flags)?, self.scratch.join(profile));
            fs_err::create_dir(&work)?;
            let log = Log::create(&work.join("log"))?;
            let folder = plan.configure(&host, self.source, &work, &log)?.1.folder;
            let (case, measured) = (
                format!("{profile}, cold, on the sample"),
                self.sample_seconds(&host, &folder, profile)?,
            );
            Ok(Row::beside(case, Unit::Seconds, Reading::TimesFaster, baseline, measured)
                .with_goal(goal))
        };
        self.profiles.iter().map(row).collect()
    }

    /// The sum over the sample's objects, without what Ninja had to build first.
    fn sample_seconds(&self, host: &Host, folder: &Path, name: &str) -> Result<f64> {
        let listing = duct::cmd!(&host.ninja, "-t", "targets", "all").dir(folder).read()?;
        let is_sampled = |path: &&str| {
            path.ends_with(".cpp.o")
                && SAMPLE.iter().any(|it| path.contains(&format!("/{it}.dir/")))
        };
        let objects = Vec::from_iter(
            listing.lines().filter_map(|it| it.split(": ").next()).filter(is_sampled),
        );
        ensure!(!objects.is_empty(), "this LLVM has none of the libraries {}", SAMPLE.join(", "));
        seconds(
            &format!("the sample with {name}"),
            self.ninja(host, folder, objects.iter().copied()),
        )?;
        let log = text::read(&folder.join(".ninja_log"))?;
        let durations = durations(&log);
        objects
            .iter()
            .map(|it| durations.get(it).with_context(|| format!("Ninja did not log {it}")))
            .sum()
    }
}

/// A line of Ninja's log has a start and an end in milliseconds, a time stamp, and an output.
fn durations(log: &str) -> BTreeMap<&str, f64> {
    let entries = log.lines().filter_map(|line| match Vec::from_iter(line.split('\t'))[..] {
        [start, end, _, output, ..] => {
            Some((output, (end.parse::<f64>().ok()? - start.parse::<f64>().ok()?) / 1000.0))
        }
        _ => None,
    });
    entries.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_profile_narrows_what_is_built() {
        assert_eq!(super::profiles(None).unwrap(), [("dev", 3.0), ("release", 1.5)]);
        assert_eq!(super::profiles(Some("release")).unwrap(), [("release", 1.5)]);
        assert!(
            super::profiles(Some("vendor")).unwrap_err().to_string().contains("not for vendor")
        );
    }

    #[test]
    fn an_outputs_last_entry_in_ninjas_log_counts() {
        let log =
            "# ninja log v5\n0\t9000\t1\ta.o\tff\n500\t2000\t1\tb c.o\tff\n10\t260\t2\ta.o\tff\n";
        assert_eq!(Vec::from_iter(super::durations(log)), [("a.o", 0.25), ("b c.o", 1.5)]);
    }
}
