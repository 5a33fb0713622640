//! What a command costs.

use std::process::Command;

use anyhow::{Result, ensure};
use wait4::Wait4;

const RUNS: usize = 3;

pub struct Usage {
    /// Processor time.
    pub seconds: f64,
    /// Peak memory.
    pub bytes: u64,
}

impl Usage {
    /// The least of a few runs.
    pub fn least(mut prepare: impl FnMut() -> Result<Command>) -> Result<Self> {
        let mut least = Self { seconds: f64::MAX, bytes: u64::MAX };
        for _ in 0..RUNS {
            let mut command = prepare()?;
            let used = command.spawn()?.wait4()?;
            ensure!(used.status.success(), "{} failed", command.get_program().display());
            let seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
            least.seconds = least.seconds.min(seconds);
            least.bytes = least.bytes.min(used.rusage.maxrss);
        }
        Ok(least)
    }
}
