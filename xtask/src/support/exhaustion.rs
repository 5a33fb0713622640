//! Tells a tool that ran out of disk or memory from one that found an error.

use std::fmt;
use std::path::Path;

use anyhow::Error;

pub const FULL_DISK_FIX: &str = "The disk is full. Free some of it (`cargo xtask clean` shows what \
                                 the cache holds) or set THROUGHLINE_CACHE, then run this again.";
pub const MEMORY_FIX: &str = "even one job at a time is too much: add memory or swap, or take `-g` \
                              and LTO out of the profile, then run this again";

const FULL_DISK: [&str; 3] =
    ["No space left on device", "Disk quota exceeded", "Hardly any disk space is left"];

/// A failed tool removes what it wrote, so the disk is seldom quite full afterwards.
const NEARLY_FULL: u64 = 256 << 20;

/// What sh, clang, gcc and the linkers say. LLVM's source, which errors quote, has `Killed` too.
const OUT_OF_MEMORY: [&str; 7] = [
    "unable to execute command: Killed",
    "terminated with signal 9",
    "Killed signal terminated program",
    "FAILED: [code=137]",
    "LLVM ERROR: out of memory",
    "memory exhausted",
    "Cannot allocate memory",
];

#[derive(Debug)]
pub struct Killed;

impl fmt::Display for Killed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a compiler or linker was killed, most likely for lack of memory")
    }
}

pub fn is_full_disk(error: &Error) -> bool {
    let text = format!("{error:#}");
    FULL_DISK.iter().any(|sign| text.contains(sign))
}

#[derive(Default)]
pub struct Symptoms {
    full_disk: bool,
    killed: bool,
    lines_since_failure: Option<usize>,
}

impl Symptoms {
    pub fn see(&mut self, line: &str, is_ninja_status: bool) {
        self.full_disk |= FULL_DISK.iter().any(|sign| line.contains(sign));
        // Ninja prints `FAILED:`, the command, and its output. A killed command has none.
        let ends_a_step = is_ninja_status || line.starts_with("ninja: ");
        self.killed |= (ends_a_step && self.lines_since_failure == Some(1))
            || line == "Killed"
            || OUT_OF_MEMORY.iter().any(|sign| line.contains(sign));
        self.lines_since_failure = match line.starts_with("FAILED: ") {
            true => Some(0),
            false => self.lines_since_failure.map(|lines| lines + 1),
        };
    }

    /// `place` is on the disk that the tool wrote to.
    pub fn explain(&self, error: Error, place: &Path) -> Error {
        // CMake, and a linker that maps its output, can die of a full disk without saying so.
        let disk = rustix::fs::statvfs(place).ok().filter(|disk| disk.f_blocks > 0);
        let is_full = disk.is_some_and(|disk| disk.f_bavail * disk.f_frsize < NEARLY_FULL);
        match self {
            Self { full_disk: true, .. } => error.context(FULL_DISK[0]),
            _ if is_full => error.context(FULL_DISK[2]),
            Self { killed: true, .. } => error.context(Killed),
            _ => error,
        }
    }
}
