//! What a command costs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::host::environment;
use crate::pipeline::Plan;

const RUNS: usize = 3;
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

/// Compiles `input` to an object, and discards that.
pub fn llc(program: &Path, level: &str, input: &Path) -> Command {
    let mut llc = Command::new(program);
    llc.args([level, "-filetype=obj", "-o=-"]).arg(input).stdout(Stdio::null());
    llc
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
