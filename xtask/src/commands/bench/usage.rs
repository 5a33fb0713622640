//! What a command costs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::host::environment;
use crate::pipeline::Plan;

const RUNS: usize = 3;
const PEAK_RUNS: usize = 9;
const LINES_SHOWN: usize = 20;

pub struct Usage {
    /// Processor time.
    pub seconds: f64,
    /// Peak memory.
    pub bytes: u64,
}

impl Usage {
    fn of(mut command: Command) -> Result<Self> {
        let used = command.spawn()?.wait4()?;
        ensure!(used.status.success(), "{} failed", command.get_program().display());
        let seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        Ok(Self { seconds, bytes: used.rusage.maxrss })
    }

    /// The least of a few runs.
    pub fn least(mut prepare: impl FnMut() -> Result<Command>) -> Result<Self> {
        let mut least = Self { seconds: f64::MAX, bytes: u64::MAX };
        for _ in 0..RUNS {
            let used = Self::of(prepare()?)?;
            least.seconds = least.seconds.min(used.seconds);
            least.bytes = least.bytes.min(used.bytes);
        }
        Ok(least)
    }
}

/// The median: with each random layout, other pages of the program are mapped in.
pub fn usual_peak(command: impl Fn() -> Command + Sync, jobs: usize) -> Result<f64> {
    let peak = |(): &()| Ok(Usage::of(command())?.bytes);
    let mut peaks: Vec<u64> =
        super::in_parallel(&[(); PEAK_RUNS], jobs, peak).into_iter().collect::<Result<_>>()?;
    peaks.sort();
    Ok(peaks[PEAK_RUNS / 2] as f64)
}

/// Compiles `input` to an object, and discards that.
pub fn llc(program: &Path, level: &str, input: &Path) -> Command {
    let mut llc = Command::new(program);
    llc.args([level, "-filetype=obj", "-o=-"]).arg(input).stdout(Stdio::null());
    llc
}

/// How many the processor runs. Unlike time, it does not depend on what else the machine does.
pub fn instructions(command: &Command) -> Result<f64> {
    let profile = tempfile::NamedTempFile::new()?;
    let done = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg(format!("--cachegrind-out-file={}", profile.path().display()))
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::null())
        .output()?;
    ensure!(
        done.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&done.stderr)
    );
    steady_count(&fs_err::read_to_string(profile.path())?)
}

/// Leaves out the pass manager's search for analyses. That hashes addresses in the program, so any
/// relink moves its cost by up to 0.6% of a compile, which is more than what is to be measured.
fn steady_count(profile: &str) -> Result<f64> {
    let (mut total, mut is_steady) = (0.0, true);
    for line in profile.lines() {
        if let Some(function) = line.strip_prefix("fn=") {
            is_steady = !function.contains("::findAnalysisPass(");
        } else if is_steady && line.starts_with(|first: char| first.is_ascii_digit()) {
            let (_, count) = line.split_once(' ').context("valgrind's profile is malformed")?;
            total += count.trim().parse::<f64>()?;
        }
    }
    Ok(total)
}

/// `cargo xtask`, as it is typed in the checkout `root` for the line of `plan`.
pub fn xtask(root: &Path, plan: &Plan, words: &[&str]) -> duct::Expression {
    let line = plan.pin.major().to_string();
    environment::cargo([&["xtask"], words, &["--llvm", &line]].concat()).dir(root)
}

/// By the clock.
pub fn seconds(what: &str, command: duct::Expression) -> Result<f64> {
    let start = Instant::now();
    eprintln!("{:>12} {what}", "Running");
    let done = command.stdin_null().stderr_to_stdout().stdout_capture().unchecked().run()?;
    let seconds = start.elapsed().as_secs_f64();
    let output = String::from_utf8_lossy(&done.stdout);
    let lines = Vec::from_iter(output.lines());
    let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
    ensure!(done.status.success(), "{what} failed:\n{}", last.join("\n"));
    eprintln!("{:>12} {seconds:.2} s", "Took");
    Ok(seconds)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_count_is_of_all_functions_but_the_search_for_analyses() {
        let profile = "events: Ir\nfl=a.c\nfn=main\n3 10\n4 20\n\
                       fn=llvm::PMDataManager::findAnalysisPass(void const*, bool)\n0 500\n\
                       fn=llvm::PMTopLevelManager::findAnalysisPassInfo(void const*)\n0 7\nsummary: 537\n";
        assert_eq!(super::steady_count(profile).unwrap(), 37.0);
    }
}
